package dev.thaw.sink.file;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.format.Format;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkContext;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.swap.Provided;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.osgi.service.component.annotations.Component;

/** Sinks that append to a file. */
@Component
@Provided(name = "file")
public final class FileSinks implements SinkFactory {
  /** The formats that can be taken up again after any record. */
  private enum Lines {
    JSONL,
    DEBEZIUM,
    CSV
  }

  @Override
  public List<Setting> settings() {
    return List.of(
        Setting.of("path", "The file, which is new or empty when the pipeline first runs."),
        Setting.shaping("format", "jsonl, debezium or csv. Default: csv for *.csv, else jsonl."),
        Setting.shaping(
            "raw-cells", "Whether CSV cells that look like formulas stay as they are."));
  }

  @Override
  public Sink open(SinkContext context) throws OutageException {
    Settings settings = context.settings();
    Path file = settings.path("path").normalize();
    boolean csv = file.toString().toLowerCase(Locale.ROOT).endsWith(".csv");
    Format format = Format.valueOf(settings.choice("format", csv ? Lines.CSV : Lines.JSONL).name());
    boolean rawCells = settings.flag("raw-cells", false);
    Path ledger =
        context
            .state()
            .map(folder -> folder.resolve(context.pipeline() + ".checkpoint"))
            .orElse(file.resolveSibling(file.getFileName() + ".checkpoint"));
    return new FileSink(
        OwnedFile.open(context.pipeline(), file, ledger),
        (out, header) -> format.writer(out, rawCells, header));
  }
}
