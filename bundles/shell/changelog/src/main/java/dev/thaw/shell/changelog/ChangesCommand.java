package dev.thaw.shell.changelog;

import dev.thaw.changelog.Changelogs;
import dev.thaw.firehose.Firehose;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code thaw changes}. */
@Component
@CommandName("changes")
public final class ChangesCommand implements Command {
  private final Changelogs changelogs;

  @Activate
  public ChangesCommand(@Reference Changelogs changelogs) {
    this.changelogs = changelogs;
  }

  @Override
  public Call newCall() {
    return new Changes();
  }

  enum Start {
    EARLIEST,
    CURRENT,
    LATEST
  }

  @CommandLine.Command(
      description = "Stream the rows that each commit of a table inserted, updated or deleted.",
      abbreviateSynopsis = true,
      sortOptions = false,
      footerHeading = "%nExamples:%n",
      footer = {
        "  thaw changes warehouse/db/orders --from 2h --key id",
        "  thaw changes warehouse/db/orders --from q1-close --net --output changes.csv",
        "  thaw changes db.orders --catalog https://catalog.example.com -P token=env:TOKEN --follow"
      })
  private final class Changes implements Call {
    @Option(
        names = "--from",
        paramLabel = "REVISION",
        description =
            "Start after this: a snapshot id, a tag, or a time such as 2027-01-05,"
                + " 2027-01-05T10:15Z or 2h (ago). A time with no zone is UTC.")
    @Nullable String from;

    @Option(
        names = "--to",
        paramLabel = "REVISION",
        description = "End with this. Default: the newest commit.")
    @Nullable String to;

    @Option(
        names = "--start",
        paramLabel = "WHERE",
        description =
            "Without --from: earliest (every commit kept), current (the present rows first) or"
                + " latest (only what comes). Default: earliest, or current with --follow.")
    @Nullable Start start;

    @Option(
        names = {"-f", "--follow"},
        description = "Wait for new commits until stopped.")
    boolean follow;

    @Option(
        names = "--poll",
        paramLabel = "TIME",
        description = "How often --follow looks for commits, such as 250ms or 5s.")
    @Nullable String poll;

    @Option(names = "--net", description = "One difference between the two ends.")
    boolean net;

    @Option(
        names = "--key",
        paramLabel = "A,B",
        description = "Pair deletes and inserts as updates. Default: the identifier fields.")
    @Nullable List<String> key;

    @Option(
        names = "--op",
        paramLabel = "OP",
        description = "Only some of insert, update and delete. With a key, a delete is for good.")
    @Nullable List<String> op;

    @Mixin ViewOptions view = new ViewOptions();
    @Mixin OutputOptions output = new OutputOptions();
    @Mixin TableOptions table = new TableOptions();

    @Override
    public int run(Console console) throws IOException {
      refuse(from != null && start != null, "--from and --start both say where to begin");
      refuse(follow && output.file != null, "--follow never ends, so --output would never be kept");
      Map<String, @Nullable Object> settings = view.settings();
      settings.put("from", from);
      settings.put("to", to);
      settings.put("start", start == null && from == null && !follow ? Start.EARLIEST : start);
      settings.put("follow", follow);
      settings.put("poll", poll);
      settings.put("net", net);
      settings.put("key", ViewOptions.joined(key));
      settings.put("op", ViewOptions.joined(op));
      try (Firehose changes = changelogs.open(table.settings(console, settings), null)) {
        output.write(changes, console);
      }
      return CommandRunner.SUCCESS;
    }

    private void refuse(boolean wrong, String why) {
      if (wrong) {
        throw new ParameterException(new CommandLine(new Changes()), why);
      }
    }
  }
}
