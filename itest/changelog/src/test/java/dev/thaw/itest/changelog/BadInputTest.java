package dev.thaw.itest.changelog;

import static dev.thaw.itest.tables.TestTable.keys;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.ThawException;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What cannot be read is one line that names it, and never a shorter changelog. */
class BadInputTest {
  enum Victim {
    PARQUET_DATA,
    ORC_DATA,
    AVRO_DATA,
    POSITION_DELETES,
    VECTOR,
    EQUALITY_DELETES,
    AVRO_EQUALITY_DELETES,
    MANIFEST,
    MANIFEST_LIST,
    METADATA
  }

  enum Damage {
    MISSING,
    EMPTY,
    HALVED,
    LAST_BYTES_CUT,
    OVERWRITTEN
  }

  @TempDir Path folder;

  static Stream<Arguments> accidents() {
    return Stream.of(Victim.values())
        .flatMap(victim -> Stream.of(Damage.values()).map(damage -> List.of(victim, damage)))
        // An older metadata file is a whole table, and the vectors lie ahead of a Puffin footer.
        .filter(pair -> !pair.equals(List.of(Victim.METADATA, Damage.MISSING)))
        .filter(pair -> !pair.equals(List.of(Victim.VECTOR, Damage.LAST_BYTES_CUT)))
        .map(pair -> Arguments.of(pair.toArray()));
  }

  @ParameterizedTest
  @MethodSource("accidents")
  void aDamagedFileIsNamed(Victim victim, Damage damage) throws IOException {
    TestTable table =
        TestTable.at(folder)
            .version(victim == Victim.VECTOR ? 3 : 2)
            .format(formatOf(victim))
            .create()
            .insert(keys(1, 2000));
    long[] thirds = Arrays.stream(keys(1, 600)).map(key -> key * 3).toArray();
    Path file = Path.of(write(victim, table, thirds));
    byte[] bytes = Files.readAllBytes(file);
    switch (damage) {
      case MISSING -> Files.delete(file);
      case EMPTY -> Files.write(file, new byte[0]);
      case HALVED -> Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
      case LAST_BYTES_CUT -> Files.write(file, Arrays.copyOf(bytes, bytes.length - 20));
      case OVERWRITTEN -> {
        Arrays.fill(bytes, bytes.length / 8, bytes.length * 7 / 8, (byte) 0x5a);
        Files.write(file, bytes);
      }
    }
    assertRefused(table, file.getFileName().toString());
  }

  @Test
  void theColumnarReaderCatchesOneFlippedBit() throws IOException {
    TestTable table =
        TestTable.at(folder).property("write.parquet.compression-codec", "uncompressed").create();
    Path file = Path.of(table.insert(keys(1, 500)).dataFiles().getFirst().location());
    byte[] bytes = Files.readAllBytes(file);
    bytes[1000] ^= 1;
    Files.write(file, bytes);
    assertThatThrownBy(() -> Engine.FAST.lines(table))
        .hasMessageContainingAll(file.getFileName().toString(), "checksum");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "from=12345 | 12345",
        "to=no-such-tag | no-such-tag",
        "branch=no-such-branch | no-such-branch",
        "columns=id,nmae | nmae",
        "key=nmae | nmae",
        "where=nmae = 1 | nmae",
        "start=soon | soon",
        "op=erase | erase",
        "table=no/such/table | no/such/table"
      })
  void anUnknownNameIsNamed(String option, String name) {
    assertRefused(TestTable.create(folder).insert(1), name, option);
  }

  @Test
  void anExpiredStartNamesTheOldestSnapshotKept() {
    TestTable table = TestTable.create(folder).insert(1).insert(2).insert(3);
    table.expire(table.snapshot(1), table.snapshot(2));
    assertRefused(table, Long.toString(table.snapshot(3)), "from=" + table.snapshot(1));
  }

  @Test
  void formatVersion4IsRefusedByName() throws IOException {
    TestTable table = TestTable.at(folder).version(3).create().insert(1);
    Path metadata = folder.resolve("metadata/v2.metadata.json");
    Files.writeString(
        metadata,
        Files.readString(metadata).replace("\"format-version\":3", "\"format-version\":4"));
    assertRefused(table, "format v4");
  }

  private String write(Victim victim, TestTable table, long[] keys) {
    return switch (victim) {
      case PARQUET_DATA, ORC_DATA, AVRO_DATA -> table.dataFiles().getFirst().location();
      case POSITION_DELETES, VECTOR ->
          table.deleteByPosition(keys).deleteFiles().getFirst().location();
      case EQUALITY_DELETES, AVRO_EQUALITY_DELETES ->
          table.deleteByKey(keys).deleteFiles().getFirst().location();
      case MANIFEST ->
          table.iceberg().currentSnapshot().allManifests(table.iceberg().io()).getFirst().path();
      case MANIFEST_LIST -> table.iceberg().currentSnapshot().manifestListLocation();
      case METADATA -> folder.resolve("metadata/v2.metadata.json").toString();
    };
  }

  private static FileFormat formatOf(Victim victim) {
    return switch (victim) {
      case ORC_DATA -> FileFormat.ORC;
      case AVRO_DATA, AVRO_EQUALITY_DELETES -> FileFormat.AVRO;
      default -> FileFormat.PARQUET;
    };
  }

  private static void assertRefused(TestTable table, String name, String... options) {
    for (Engine engine : List.of(Engine.PLAIN, Engine.FAST)) {
      assertThatThrownBy(() -> engine.lines(table, options), "%s must fail", engine)
          .isInstanceOf(ThawException.class)
          .hasMessageContaining(name)
          .hasMessageNotContainingAny("\n", "Exception");
    }
  }
}
