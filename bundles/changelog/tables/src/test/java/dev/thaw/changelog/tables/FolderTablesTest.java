package dev.thaw.changelog.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.Settings;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.zip.GZIPOutputStream;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderTablesTest {
  private final Tables tables = ServiceLoader.load(Tables.class).findFirst().orElseThrow();
  @TempDir Path directory;
  private TestTable table;

  @BeforeEach
  void createTable() {
    table = TestTable.create(directory.resolve("a%20 b")).insert(1, 2).insert(3);
  }

  private OpenTable open(Object location) {
    return tables.open(Settings.of(Map.of("table", location.toString()), directory));
  }

  private Path metadata(String name) {
    return table.path().resolve("metadata").resolve(name);
  }

  private long head(Object location) {
    try (OpenTable open = open(location)) {
      return open.metadata().currentSnapshot().snapshotId();
    }
  }

  @Test
  void aTableIsFoundHoweverItsPlaceIsTyped() {
    assertThat(head("a%20 b/")).isEqualTo(table.snapshot());
    assertThat(head("./a%20 b/metadata")).isEqualTo(table.snapshot());
    assertThat(head("file://" + table.path())).isEqualTo(table.snapshot());
    assertThat(head(metadata("v2.metadata.json")))
        .isEqualTo(table.iceberg().currentSnapshot().parentId());
    assertThat(tables.isTable("a%20 b", directory)).isTrue();
    assertThat(tables.isTable(".", directory)).isFalse();
  }

  @Test
  void aCopyIsReadFromTheCopyAndNeverWritten() throws IOException {
    Path copy = Files.move(table.path(), directory.resolve("copy"));
    try (OpenTable open = open(copy)) {
      assertThat(IcebergGenerics.read(open.table()).build()).hasSize(3);
      assertThatThrownBy(() -> open.io().newInputFile("s3://elsewhere/imported.parquet"))
          .hasMessageContaining("outside the table's folder");
      assertThatThrownBy(() -> open.table().updateProperties().set("a", "b").commit())
          .hasMessageContaining("it is a copy");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "3\r\n", "v2", "", "junk", "\uFEFF3"})
  void anOddHintStillLeadsToTheNewestState(String hint) throws IOException {
    Files.writeString(metadata("version-hint.text"), hint);
    Files.writeString(metadata("12345678-1234-1234-1234-123456789012.metadata.json"), "draft");
    assertThat(head(table.path())).isEqualTo(table.snapshot());
  }

  @Test
  void aCopyThatLacksItsNewestFileIsRefused() throws IOException {
    Files.delete(metadata("v3.metadata.json"));
    assertThatThrownBy(() -> open(table.path())).hasMessageContaining("version 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"v3.gz.metadata.json", "v3.metadata.json.gz", "00003-a.gz.metadata.json"})
  void packedMetadataIsRead(String name) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(metadata(name)))) {
      Files.copy(metadata("v3.metadata.json"), out);
    }
    Files.delete(metadata("v3.metadata.json"));
    assertThat(head(table.path())).isEqualTo(table.snapshot());
  }

  @Test
  void rivalFilesOfACatalogAreAmbiguousUnlessTheHintNamesOne() throws IOException {
    Files.delete(metadata("version-hint.text"));
    Files.copy(metadata("v2.metadata.json"), metadata("00004-a.metadata.json"));
    Files.copy(metadata("v3.metadata.json"), metadata("00004-b.metadata.json"));
    assertThatThrownBy(() -> open(table.path())).hasMessageContaining("the same number");
    Files.writeString(metadata("version-hint.text"), "00004-b");
    assertThat(head(table.path())).isEqualTo(table.snapshot());
  }

  @Test
  void badInputIsNamed() throws IOException {
    assertThatThrownBy(() -> open("db.orders")).hasMessageContaining("needs a catalog");
    assertThatThrownBy(() -> open(directory)).hasMessageContaining("is not an Iceberg table");
    assertThatThrownBy(() -> open("gs://bucket/t")).hasMessageContaining("local files and from S3");
    Path newest = metadata("v3.metadata.json");
    String json = Files.readString(newest);
    Files.writeString(newest, json.replaceFirst("\"format-version\":\\d", "\"format-version\":4"));
    assertThatThrownBy(() -> open(table.path())).hasMessageContaining("format v4");
    Files.writeString(newest, json.substring(0, 100));
    assertThatThrownBy(() -> open(table.path())).hasMessageContaining(newest + " is damaged");
  }

  @Test
  void refreshGivesWhatAFullParseGives() throws InterruptedException {
    try (OpenTable open = open(table.path())) {
      long first = table.iceberg().currentSnapshot().parentId();
      Runnable[] steps = {
        () -> table.insert(4),
        () -> table.insert(5).deleteByKey(1).tag("kept"),
        () -> table.alter(schema -> schema.addColumn("é", Types.LongType.get())),
        () -> table.insert(6),
        () -> table.rollbackTo(first),
        () -> table.insert(7),
        () -> table.expire(first),
        () -> table.insert(8)
      };
      for (Runnable step : steps) {
        assertThat(open.refresh()).isFalse();
        step.run();
        assertThat(open.refresh()).isTrue();
        try (OpenTable fresh = open(table.path())) {
          assertThat(TableMetadataParser.toJson(open.metadata()))
              .isEqualTo(TableMetadataParser.toJson(fresh.metadata()));
        }
      }
    }
  }

  @Test
  void refreshDoesNotParseOldSnapshotsAgain() throws InterruptedException {
    try (OpenTable open = open(table.path())) {
      Object oldest = open.metadata().snapshots().getFirst();
      for (int key = 4; key < 7; key++) {
        table.insert(key);
        open.refresh();
        assertThat(open.metadata().snapshots()).hasSize(key - 1).first().isSameAs(oldest);
      }
    }
  }

  @Test
  void aFolderOfACatalogIsFollowed() throws Exception {
    Path moved = Files.createDirectories(directory.resolve("moved/metadata"));
    Files.copy(metadata("v2.metadata.json"), moved.resolve("00001-a.metadata.json"));
    try (OpenTable open = open("moved")) {
      assertThat(open.refresh()).isFalse();
      Files.copy(metadata("v3.metadata.json"), moved.resolve("00002-b.metadata.json"));
      assertThat(open.refresh()).isTrue();
      assertThat(open.metadata().currentSnapshot().snapshotId()).isEqualTo(table.snapshot());
    }
  }

  @Test
  void aDroppedOrRecreatedTableIsAnError() throws IOException {
    try (OpenTable open = open(table.path())) {
      Files.move(table.path(), directory.resolve("trash"));
      assertThatThrownBy(open::refresh).hasMessageContaining("was dropped");
      TestTable.create(table.path()).insert(1, 2).insert(3);
      assertThatThrownBy(open::refresh).hasMessageContaining("dropped and created again");
    }
  }

  @Test
  void aTagIsCommittedAfterAnotherWritersCommit() throws InterruptedException {
    try (OpenTable open = open(table.path())) {
      long tagged = table.snapshot();
      table.insert(4);
      open.table().manageSnapshots().createTag("pin", tagged).commit();
      assertThat(open.refresh()).isTrue();
      assertThat(open.snapshot("pin", "main").snapshotId()).isEqualTo(tagged);
      assertThat(head(table.path())).isEqualTo(table.snapshot());
    }
  }

  @Test
  void aLocalStreamReadsAnyRangeAndRefusesATruncatedFile() throws IOException {
    Random random = new Random(1);
    byte[] content = new byte[600_000];
    random.nextBytes(content);
    Path file = Files.write(directory.resolve("file"), content);
    try (SeekableInputStream in = new LocalFile(file, content.length).newStream()) {
      for (int i = 0; i < 500; i++) {
        int from = i % 3 == 0 ? random.nextInt(content.length) : (int) in.getPos();
        int to = Math.min(content.length, from + random.nextInt(i % 2 == 0 ? 50 : 20_000));
        in.seek(from);
        assertThat(in.readNBytes(to - from)).isEqualTo(Arrays.copyOfRange(content, from, to));
        assertThat(in.read()).isEqualTo(to == content.length ? -1 : content[to] & 0xff);
      }
      byte[] tail = new byte[content.length + 1];
      assertThat(((RangeReadable) in).readTail(tail)).isEqualTo(content.length);
      assertThat(Arrays.copyOf(tail, content.length)).isEqualTo(content);
    }
    assertThatThrownBy(new LocalFile(file, 600_001)::newStream).hasMessageContaining("truncated");
  }
}
