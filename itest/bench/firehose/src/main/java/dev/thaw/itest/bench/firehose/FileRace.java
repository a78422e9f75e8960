package dev.thaw.itest.bench.firehose;

import dev.thaw.firehose.files.FileFirehoses;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.druid.data.input.ColumnsFilter;
import org.apache.druid.data.input.InputFormat;
import org.apache.druid.data.input.InputRow;
import org.apache.druid.data.input.InputRowSchema;
import org.apache.druid.data.input.impl.CsvInputFormat;
import org.apache.druid.data.input.impl.DimensionsSpec;
import org.apache.druid.data.input.impl.FileEntity;
import org.apache.druid.data.input.impl.JsonInputFormat;
import org.apache.druid.data.input.impl.TimestampSpec;
import org.apache.druid.java.util.common.DateTimes;
import org.apache.druid.java.util.common.parsers.CloseableIterator;

/** The files firehose beside Druid's readers, which are told the columns and parse no timestamp. */
final class FileRace {
  private static final int MEGABYTES = 40;
  private static final List<InputFormat> CSV =
      List.of(new CsvInputFormat(null, null, null, true, 0, false));

  /** Druid's reader of lines, and its reader of a stream of trees. */
  private static final List<InputFormat> JSON =
      List.of(
          new JsonInputFormat(null, null, null, true, true, false),
          new JsonInputFormat(null, null, null, false, false, true));

  private FileRace() {}

  static void run(Path folder) throws Exception {
    Race.printHeader("Druid");
    for (Data data :
        List.of(new Data(5, false), new Data(100, false), new Data(5, true), new Data(100, true))) {
      Path file = data.write(folder, MEGABYTES);
      List<Callable<Tally>> runners = new ArrayList<>();
      runners.add(() -> Tally.of(new FileFirehoses(), Map.of("path", file.toString())));
      (data.json() ? JSON : CSV)
          .forEach(format -> runners.add(() -> druid(format, file, data.names())));
      Race.run((data.json() ? "JSON Lines, " : "CSV, ") + data.width() + " columns", runners);
    }
  }

  private static Tally druid(InputFormat format, Path file, List<String> names) throws IOException {
    InputRowSchema schema =
        new InputRowSchema(
            new TimestampSpec("none", "millis", DateTimes.EPOCH),
            new DimensionsSpec(DimensionsSpec.getDefaultSchemas(names)),
            ColumnsFilter.all());
    Tally tally = new Tally();
    try (CloseableIterator<InputRow> rows =
        format.createReader(schema, new FileEntity(file.toFile()), null).read()) {
      while (rows.hasNext()) {
        InputRow row = rows.next();
        tally.rows++;
        for (String name : names) {
          tally.field(row.getRaw(name));
        }
      }
    }
    return tally;
  }
}
