package dev.thaw.shell.changelog;

import dev.thaw.changelog.Changelogs;
import dev.thaw.firehose.Firehose;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code thaw deleted}. */
@Component
@CommandName("deleted")
public final class DeletedCommand implements Command {
  private final Changelogs changelogs;

  @Activate
  public DeletedCommand(@Reference Changelogs changelogs) {
    this.changelogs = changelogs;
  }

  @Override
  public Call newCall() {
    return new Deleted();
  }

  @CommandLine.Command(
      description =
          "Show the rows that a snapshot's delete files hide. Each comes with its data file and"
              + " its position there.",
      abbreviateSynopsis = true,
      sortOptions = false,
      footerHeading = "%nExample:%n",
      footer = "  thaw deleted warehouse/db/orders --where \"customer = 'Ada'\"")
  private final class Deleted implements Call {
    @Option(
        names = {"--to", "--snapshot"},
        paramLabel = "REVISION",
        description = "The snapshot, by its id, a tag or a time. Default: the newest.")
    @Nullable String to;

    @Mixin ViewOptions view = new ViewOptions();
    @Mixin OutputOptions output = new OutputOptions();
    @Mixin TableOptions table = new TableOptions();

    @Override
    public int run(Console console) throws IOException {
      Map<String, @Nullable Object> settings = view.settings();
      settings.put("to", to);
      try (Firehose rows = changelogs.deleted(table.settings(console, settings))) {
        output.write(rows, console);
      }
      return CommandRunner.SUCCESS;
    }
  }
}
