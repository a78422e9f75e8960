package dev.thaw.shell.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.format.Json;
import dev.thaw.format.TextTable;
import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.PipelineStatus.Counts;
import dev.thaw.pipeline.Pipelines;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code thaw:status}. */
@Component
@CommandName("status")
public final class StatusCommand implements Command {
  private static final String CLEAR_SCREEN = "\033[H\033[J";

  private enum Form {
    TABLE,
    JSONL
  }

  private final Pipelines pipelines;

  @Activate
  public StatusCommand(@Reference Pipelines pipelines) {
    this.pipelines = pipelines;
  }

  @Override
  public Call newCall() {
    return new Status();
  }

  @CommandLine.Command(
      description = "Shows each pipeline's state, position, lag and rate.",
      footer = "%nExample:%n  thaw:status --watch")
  private final class Status implements Call {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "Show all about one pipeline.")
    @Nullable String name;

    @Option(names = "--watch", description = "Show it again every second, until Ctrl-C.")
    boolean watch;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (default) or jsonl.")
    Form form = Form.TABLE;

    @Override
    public int run(Console console) throws IOException {
      try {
        for (show(console); watch; show(console)) {
          Thread.sleep(Duration.ofSeconds(1));
        }
      } catch (InterruptedException _) {
        // That is how watching ends.
      }
      return CommandRunner.SUCCESS;
    }

    private void show(Console console) throws IOException {
      List<Pipeline> shown =
          name == null ? pipelines.all() : List.of(Reports.find(pipelines, name));
      List<PipelineStatus> statuses = shown.stream().map(Pipeline::status).toList();
      ByteArrayOutputStream page = new ByteArrayOutputStream();
      if (form == Form.JSONL) {
        statuses.forEach(status -> page.writeBytes((Json.of(all(status)) + "\n").getBytes(UTF_8)));
      } else {
        page.writeBytes((watch && console.outIsTerminal() ? CLEAR_SCREEN : "").getBytes(UTF_8));
        if (name == null) {
          overview(statuses, page);
        } else {
          details(statuses.getFirst(), page);
        }
      }
      page.writeTo(console.out());
      console.out().flush();
    }
  }

  private static void overview(List<PipelineStatus> statuses, OutputStream out) throws IOException {
    TextTable table = new TextTable(out);
    if (statuses.isEmpty()) {
      table.note(Reports.NONE_HERE);
    } else {
      table.header(
          List.of(
              "pipeline state position age lag rows/s written dead retries swaps".split(" ", -1)));
    }
    for (PipelineStatus status : statuses) {
      Counts counts = status.counts();
      table.row(
          List.of(
              status.name(),
              Reports.state(status),
              status.position().orElse("-"),
              status
                  .checkpointed()
                  .map(at -> Reports.brief(Duration.between(at, Instant.now())))
                  .orElse("-"),
              Reports.brief(status.lag()),
              Math.round(status.rowsPerSecond()),
              counts.written(),
              counts.deadLetters(),
              counts.retries(),
              counts.swaps()));
      if (!status.reason().isEmpty()) {
        table.note("  " + status.reason());
      }
      status.refused().ifPresent(no -> table.note("  keeps its previous settings: " + no.reason()));
    }
    table.flush();
  }

  private static void details(PipelineStatus status, OutputStream out) throws IOException {
    TextTable table = new TextTable(out);
    for (Map.Entry<String, @Nullable Object> item : all(status).entrySet()) {
      if (item.getValue() != null) {
        table.row(List.of(item.getKey(), Json.plain(item.getValue())));
      }
    }
    table.flush();
  }

  private static Map<String, @Nullable Object> all(PipelineStatus status) {
    Counts counts = status.counts();
    Map<String, @Nullable Object> all = new LinkedHashMap<>();
    all.put("pipeline", status.name());
    all.put("state", Reports.state(status));
    all.put("reason", status.reason().isEmpty() ? null : status.reason());
    all.put("position", status.position().orElse(null));
    all.put("checkpointed_at", status.checkpointed().orElse(null));
    all.put("lag_ms", status.lag().toMillis());
    all.put("rows_per_second", Math.round(status.rowsPerSecond()));
    all.put("read", counts.read());
    all.put("written", counts.written());
    all.put("dropped", counts.dropped());
    all.put("dead_letters", counts.deadLetters());
    all.put("checkpoints", counts.checkpoints());
    all.put("retries", counts.retries());
    all.put("swaps", counts.swaps());
    all.put("last_error", status.lastError().orElse(null));
    all.put("revision", status.revision().isEmpty() ? null : status.revision());
    all.put("refused", status.refused().map(PipelineStatus.Refusal::reason).orElse(null));
    all.putAll(status.facts());
    return all;
  }
}
