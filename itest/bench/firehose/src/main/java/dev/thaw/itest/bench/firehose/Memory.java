package dev.thaw.itest.bench.firehose;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.files.FileFirehoses;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The most heap that is live while a file is read by a consumer that lets the buffer fill. */
final class Memory {
  private static final int ROWS_BETWEEN_LOOKS = 300_000;

  private Memory() {}

  static void run(Path folder) throws IOException, InterruptedException {
    System.out.println("| Input | Live heap at 100 MB, MiB | At 1 GB, MiB |");
    System.out.println("|---|--:|--:|");
    for (Data data : List.of(new Data(5, false), new Data(5, true))) {
      double small = peak(data.write(folder, 100));
      double large = peak(data.write(folder, 1000));
      System.out.printf("| %s | %.1f | %.1f |%n", data.json() ? "JSON Lines" : "CSV", small, large);
    }
  }

  private static double peak(Path file) throws IOException, InterruptedException {
    long most = 0;
    try (Firehose firehose =
        new FileFirehoses().open(Settings.of(Map.of("path", file.toString())), null)) {
      for (long rows = 1; firehose.hasMore(); rows++) {
        var _ = firehose.nextRow();
        if (rows % ROWS_BETWEEN_LOOKS == 0) {
          Thread.sleep(50);
          System.gc();
          most = Math.max(most, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        }
      }
    }
    return most / (double) (1 << 20);
  }
}
