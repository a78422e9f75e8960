package dev.thaw.shell.demo;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.Tables;
import dev.thaw.format.Format;
import dev.thaw.pipeline.Pipelines;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code thaw demo}. */
@Component
@CommandName("demo")
public final class DemoCommand implements Command {
  private final Tables tables;
  private final Pipelines pipelines;
  private final Commands commands;

  @Activate
  public DemoCommand(
      BundleContext context, @Reference Tables tables, @Reference Pipelines pipelines) {
    this.tables = tables;
    this.pipelines = pipelines;
    this.commands = new Commands(context);
  }

  @Override
  public Call newCall() {
    return new Demo();
  }

  @CommandLine.Command(
      description =
          "Make a small table, stream its changes, and mirror it to SQLite. It needs no server.",
      abbreviateSynopsis = true,
      sortOptions = false,
      footerHeading = "%nExample:%n",
      footer = "  thaw demo --keep orders && thaw history orders")
  private final class Demo implements Call {
    @Option(
        names = "--keep",
        paramLabel = "FOLDER",
        description = "Make the table in this new folder, and leave it there.")
    @Nullable Path keep;

    @Option(
        names = "--format",
        paramLabel = "FORMAT",
        description = "Of the changes, as for thaw changes.")
    @Nullable Format format;

    @Override
    public int run(Console console) throws IOException, SQLException, InterruptedException {
      Path temporary = Files.createTempDirectory("thaw-demo");
      try {
        showChanges(
            keep == null
                ? temporary.resolve("orders")
                : newFolder(console.directory().resolve(keep).toAbsolutePath().normalize()),
            console);
        new DemoMirror(pipelines, commands, temporary, console).show(tables);
      } finally {
        delete(temporary);
      }
      if (keep == null) {
        console.err().println("\nTo try other commands on this table: thaw demo --keep orders");
      }
      return CommandRunner.SUCCESS;
    }

    private void showChanges(Path folder, Console console)
        throws IOException, InterruptedException {
      console.err().println("A merge-on-read table of orders takes four commits.");
      DemoTable.write(tables, folder, (_, step) -> console.err().println("  " + step));
      List<String> arguments = new ArrayList<>(List.of(folder.toString()));
      if (format != null) {
        arguments.add("--format=" + format.name().toLowerCase(Locale.ROOT));
      }
      commands.run(console, "changes", arguments);
    }
  }

  private static Path newFolder(Path folder) throws IOException {
    try {
      Files.createDirectories(folder.resolve("..").normalize());
      return Files.createDirectory(folder);
    } catch (FileAlreadyExistsException e) {
      throw new ThawException("Cannot make the table: " + e.getFile() + " already exists.", e);
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
