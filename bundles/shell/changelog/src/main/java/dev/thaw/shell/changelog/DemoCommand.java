package dev.thaw.shell.changelog;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.changelog.Changelogs;
import dev.thaw.changelog.Tables;
import dev.thaw.firehose.Firehose;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code thaw demo}. */
@Component
@CommandName("demo")
public final class DemoCommand implements Command {
  private final Tables tables;
  private final Changelogs changelogs;

  @Activate
  public DemoCommand(@Reference Tables tables, @Reference Changelogs changelogs) {
    this.tables = tables;
    this.changelogs = changelogs;
  }

  @Override
  public Call newCall() {
    return new Demo();
  }

  @CommandLine.Command(
      description = "Make a small table, change it, and stream its changes. It needs no server.",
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

    @Mixin OutputOptions output = new OutputOptions();

    @Override
    public int run(Console console) throws IOException {
      if (keep != null) {
        show(newFolder(console.directory().resolve(keep).toAbsolutePath().normalize()), console);
        return CommandRunner.SUCCESS;
      }
      Path temporary = Files.createTempDirectory("thaw-demo");
      try {
        show(temporary.resolve("orders"), console);
      } finally {
        delete(temporary);
      }
      console.err().println("\nTo try other commands on this table: thaw demo --keep orders");
      return CommandRunner.SUCCESS;
    }

    private void show(Path folder, Console console) throws IOException {
      console.err().println("A merge-on-read table of orders takes four commits.");
      DemoTable.write(tables, folder, step -> console.err().println("  " + step));
      console.err().println("\n$ thaw changes " + folder);
      Settings all = Settings.of(Map.of("table", folder.toString(), "start", "earliest"));
      try (Firehose changes = changelogs.open(all, null)) {
        output.write(changes, console);
      }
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
