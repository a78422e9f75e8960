package dev.thaw.format;

import static dev.thaw.firehose.Op.DELETE;
import static dev.thaw.firehose.Op.INSERT;
import static dev.thaw.firehose.Op.UPDATE_AFTER;
import static dev.thaw.firehose.Op.UPDATE_BEFORE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Place;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormatTest {
  private static final RowSchema SCHEMA = RowSchema.of(List.of("id", "v"), Type.Simple.ANY);
  private static final Commit COMMIT =
      new Commit("db.t", "42", Instant.parse("2027-01-05T10:15:30.123Z"), false, 3);

  private static Row row(Op op, Object id, Object value) {
    return new Row(SCHEMA, op, new Object[] {id, value});
  }

  private static Batch batch(Commit commit, Entry... entries) {
    RowSchema schema = entries[0] instanceof Row row ? row.schema() : SCHEMA;
    return new Batch(schema, List.of(entries), null, new Position(""), true, commit, 0);
  }

  private static String write(Format format, Batch... batches) throws IOException {
    return write(format, false, List.of(), batches);
  }

  private static String write(Format format, boolean raw, List<String> header, Batch... batches)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    BatchWriter writer = format.writer(out, raw, header);
    for (Batch batch : batches) {
      writer.write(batch);
    }
    writer.flush();
    return out.toString(UTF_8);
  }

  @Test
  void jsonLinesCountOffsetsAndOmitAMissingCommit() throws IOException {
    Batch ofTable =
        batch(COMMIT, row(UPDATE_AFTER, 7, new BigDecimal("12.50")), row(DELETE, 8, null));
    assertThat(write(Format.JSONL, ofTable, batch(null, row(INSERT, 9, "x"))))
        .isEqualTo(
            """
            {"op":"update_after","snapshot_id":"42","offset":3,\
            "committed_at":"2027-01-05T10:15:30.123Z","row":{"id":7,"v":12.50}}
            {"op":"delete","snapshot_id":"42","offset":4,\
            "committed_at":"2027-01-05T10:15:30.123Z","row":{"id":8,"v":null}}
            {"op":"insert","row":{"id":9,"v":"x"}}
            """);
  }

  @Test
  void debeziumMakesOneEventOfAnUpdatePair() throws IOException {
    assertThat(
            write(
                Format.DEBEZIUM,
                batch(COMMIT, row(UPDATE_BEFORE, 1, "a"), row(UPDATE_AFTER, 1, "b"))))
        .isEqualTo(
            """
            {"before":{"id":1,"v":"a"},"after":{"id":1,"v":"b"},"source":{"connector":"thaw",\
            "ts_ms":1799144130123,"snapshot":"false","table":"db.t","snapshot_id":"42","offset":3},\
            "op":"u","ts_ms":1799144130123}
            """);
  }

  @Test
  void debeziumTellsAFirstLoadFromInserts() throws IOException {
    Commit load = new Commit("db.t", "1", Instant.EPOCH, true, 0);
    String events =
        write(
            Format.DEBEZIUM,
            batch(load, row(INSERT, 1, 1)),
            batch(COMMIT, row(INSERT, 2, 2), row(DELETE, 1, 1)));
    assertThat(events.lines().map(line -> line.replaceAll(".*\"op\":\"(.).*", "$1")))
        .containsExactly("r", "c", "d");
  }

  @Test
  void anUpdateThatChangesTheKeyIsTwoEvents() {
    Batch update = batch(COMMIT, row(UPDATE_BEFORE, 1, "a"), row(UPDATE_AFTER, 1, "b"));
    assertThat(DebeziumEvents.of(update, List.of("id"), false)).hasSize(1);
    assertThat(DebeziumEvents.of(update, List.of("v"), false))
        .map(event -> new String(event.key(), UTF_8) + " " + event.deletes())
        .containsExactly("{\"v\":\"a\"} true", "{\"v\":\"b\"} false");
  }

  @Test
  void wrappedValuesConformToTheirSchema() {
    RowSchema days = new RowSchema(List.of(Field.of("day", Type.Simple.DATE)), List.of());
    Batch batch = batch(COMMIT, new Row(days, INSERT, new Object[] {LocalDate.of(1970, 1, 3)}));
    DebeziumEvents.Event event = DebeziumEvents.of(batch, List.of("day"), true).getFirst();
    assertThat(new String(event.key(), UTF_8))
        .isEqualTo(
            """
            {"schema":{"type":"struct","name":"thaw.Key","fields":[{"type":"int32",\
            "name":"io.debezium.time.Date","version":1,"optional":true,"field":"day"}],\
            "optional":false},"payload":{"day":2}}\
            """);
    assertThat(new String(event.value(), UTF_8))
        .contains("\"payload\":{\"before\":null,\"after\":{\"day\":2}");
  }

  @Test
  void csvDefusesFormulasAndLeavesNumbers() throws IOException {
    Batch batch =
        batch(
            null,
            row(INSERT, -1, "=1+1"),
            row(INSERT, "-2.5", " @x"),
            row(INSERT, null, ""),
            row(INSERT, "-1+2", "a,b"));
    assertThat(write(Format.CSV, batch))
        .isEqualTo(
            "op,id,v\ninsert,-1,'=1+1\ninsert,-2.5,' @x\ninsert,,\"\"\ninsert,'-1+2,\"a,b\"\n");
    assertThat(write(Format.CSV, true, List.of("op", "id", "v"), batch))
        .startsWith("insert,-1,=1+1\n");
  }

  @Test
  void csvRepeatsItsHeaderWhenColumnsChange() throws IOException {
    Row later = new Row(RowSchema.of(List.of("op"), Type.Simple.ANY), INSERT, new Object[] {"x"});
    assertThat(write(Format.CSV, batch(COMMIT, row(DELETE, 1, 2)), batch(COMMIT, later)))
        .isEqualTo(
            """
            op,snapshot_id,offset,committed_at,id,v
            delete,42,3,2027-01-05T10:15:30.123Z,1,2
            _op,snapshot_id,offset,committed_at,op
            insert,42,3,2027-01-05T10:15:30.123Z,x
            """);
  }

  @Test
  void csvPlacesUntypedFieldsByName() throws IOException {
    Row sparse = new Row(RowSchema.of(List.of("v"), Type.Simple.ANY), INSERT, new Object[] {"x"});
    assertThat(write(Format.CSV, batch(null, row(INSERT, 1, 2)), batch(null, sparse)))
        .isEqualTo("op,id,v\ninsert,1,2\ninsert,,x\n");
  }

  @Test
  void tableAlignsColumnsAndShowsNoControlCharacter() throws IOException {
    assertThat(
            write(
                Format.TABLE, batch(COMMIT, row(INSERT, 7, "a\033[2J\n"), row(DELETE, 100, null))))
        .isEqualTo(
            """
            op       id  v
            -- snapshot 42 at 2027-01-05T10:15:30.123Z
            insert    7  a\\u001b[2J\\n
            delete  100  NULL
            """);
  }

  @ParameterizedTest
  @EnumSource
  void aBadRecordIsAnErrorThatNamesItsPlace(Format format) {
    Batch bad = batch(null, new BadRecord("{", new Place("a.json", "line", 2), "Cut short"));
    assertThatThrownBy(() -> write(format, bad)).hasMessage("a.json, line 2: Cut short");
  }
}
