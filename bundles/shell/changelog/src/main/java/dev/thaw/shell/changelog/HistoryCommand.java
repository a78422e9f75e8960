package dev.thaw.shell.changelog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import dev.thaw.format.Json;
import dev.thaw.format.TextTable;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import org.apache.iceberg.SnapshotRef;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code thaw history}. */
@Component
@CommandName("history")
public final class HistoryCommand implements Command {
  private final Tables tables;

  @Activate
  public HistoryCommand(@Reference Tables tables) {
    this.tables = tables;
  }

  @Override
  public Call newCall() {
    return new History();
  }

  enum Layout {
    JSONL,
    TABLE
  }

  @CommandLine.Command(
      description =
          "List a table's commits. Each has its operation, and the data and delete files that it"
              + " added and removed.",
      abbreviateSynopsis = true,
      sortOptions = false,
      footerHeading = "%nExample:%n",
      footer = "  thaw history warehouse/db/orders --files")
  private final class History implements Call {
    @Option(names = "--branch", paramLabel = "NAME", description = "The branch. Default: main.")
    String branch = SnapshotRef.MAIN_BRANCH;

    @Option(names = "--files", description = "Name the files, besides counting them.")
    boolean files;

    @Option(
        names = "--format",
        paramLabel = "FORMAT",
        description = "jsonl or table. Default: table on a terminal, else jsonl.")
    @Nullable Layout layout;

    @Mixin TableOptions table = new TableOptions();

    @Override
    public int run(Console console) throws IOException {
      try (OpenTable open = tables.open(table.settings(console, new HashMap<>()))) {
        List<PastCommit> commits = PastCommit.of(open, branch, files);
        if (layout == null ? console.outIsTerminal() : layout == Layout.TABLE) {
          writeTable(commits, console.out());
        } else {
          for (PastCommit commit : commits) {
            console.out().write((Json.of(commit.toJson()) + "\n").getBytes(UTF_8));
          }
        }
      }
      return CommandRunner.SUCCESS;
    }

    private void writeTable(List<PastCommit> commits, OutputStream out) throws IOException {
      TextTable text = new TextTable(out);
      text.header(PastCommit.HEADER);
      for (PastCommit commit : commits) {
        text.row(commit.cells());
        if (files) {
          commit.fileLines().forEach(text::note);
        }
      }
      text.flush();
    }
  }
}
