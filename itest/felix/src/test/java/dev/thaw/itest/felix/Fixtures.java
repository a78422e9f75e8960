package dev.thaw.itest.felix;

import static dev.thaw.itest.tables.TestTable.keys;

import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;

/** What {@link StockFelixIT} needs, made outside the container. */
final class Fixtures {
  /** As docs/containers.md says: the launcher's own jars stay out, and slf4j is the container's. */
  private static final List<String> LEFT_OUT =
      List.of(
          "org.apache.felix.framework.jar",
          "dev.thaw.runtime.felix.jar",
          "dev.thaw.shell.serve.jar",
          "org.apache.felix.fileinstall.jar",
          "slf4j-api.jar");

  private Fixtures() {}

  static String[] bundles() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(System.getProperty("thaw.distribution")), 2)) {
      return Stream.concat(Stream.of(Path.of(System.getProperty("pax.logging.jar"))), files)
          .filter(file -> file.toString().endsWith(".jar"))
          .filter(jar -> !LEFT_OUT.contains(jar.getFileName().toString()))
          .map(jar -> jar.toUri().toString())
          .toArray(String[]::new);
    }
  }

  static void writeTables() throws IOException {
    Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "tables");
    System.setProperty("thaw.tables", folder.toString());
    for (FileFormat format : List.of(FileFormat.PARQUET, FileFormat.ORC, FileFormat.AVRO)) {
      TestTable.at(folder.resolve(format.name().toLowerCase(Locale.ROOT)))
          .format(format)
          .create()
          .insert(1, 2, 3, 4)
          .deleteByPosition(2)
          .deleteByKey(4);
    }
    TestTable table = TestTable.at(folder.resolve("long")).key("id").create();
    for (long first = 0; first < 400_000; first += 10_000) {
      long[] scattered = LongStream.iterate(first, key -> key + 97).limit(100).toArray();
      table.insert(keys(first, first + 9_999));
      if (first % 20_000 == 0) {
        table.upsert(scattered);
      } else {
        table.updateByPosition(scattered);
      }
    }
  }
}
