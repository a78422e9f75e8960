package dev.thaw.sink.jdbc;

import static dev.thaw.pipeline.testing.People.insert;
import static dev.thaw.pipeline.testing.People.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How every database follows a schema. */
abstract class SchemaCases extends Fixture {
  private static final Field NAME = field(2, "name", Simple.STRING);

  @Test
  void addedColumnHasItsDefaultInOldRowsOnly() throws Exception {
    apply(insert(1, "Ada"));
    RowSchema wider = keyed(NAME, new Field(3, "tier", Simple.STRING, false, "it's \\ ?"));
    assertMirrors(plus(wider, 1L, "Ada", "it's \\ ?"));
    apply(plus(wider, 2L, "Bo", null));
    assertThat(select("SELECT * FROM people ORDER BY id"))
        .containsExactly("1|Ada|it's \\ ?", "2|Bo|null");
  }

  @Test
  void columnsFollowTheirIdsEvenWhenNamesAreSwapped() throws Exception {
    apply(
        plus(
            keyed(field(2, "a", Simple.STRING), field(3, "b", Simple.STRING)), 1L, "two", "three"));
    apply(plus(keyed(field(2, "b", Simple.STRING), field(3, "a", Simple.STRING)), 2L, "2", "3"));
    assertThat(select("SELECT a, b FROM people ORDER BY id")).containsExactly("three|two", "3|2");
  }

  @Test
  void droppedColumnStaysAndYieldsItsName() throws Exception {
    apply(insert(1, "Ada"));
    apply(plus(keyed(), 2L));
    apply(plus(keyed(field(3, "name", Simple.INT)), 3L, 7));
    assertThat(select("SELECT name_old, name FROM people ORDER BY id"))
        .containsExactly("Ada|null", "null|null", "null|7");
  }

  @Test
  void widenedRowsAreStillFoundWithNoKey() throws Exception {
    RowSchema narrow =
        keyless(
            field(2, "i", Simple.INT),
            field(3, "f", Simple.FLOAT),
            field(4, "d", new Type.Decimal(3, 2)),
            field(5, "t", Simple.DATE),
            field(6, "n", Simple.DATE),
            field(7, "u", Simple.ANY));
    RowSchema wide =
        keyless(
            field(2, "i", Simple.LONG),
            field(3, "f", Simple.DOUBLE),
            field(4, "d", new Type.Decimal(9, 2)),
            field(5, "t", Simple.TIMESTAMP),
            field(6, "n", Simple.TIMESTAMP_NS),
            field(7, "u", Simple.LONG));
    BigDecimal one = new BigDecimal("1.00");
    Row old = plus(narrow, 1L, 1, 0.1f, one, LocalDate.EPOCH, LocalDate.EPOCH, null);
    apply(old, old);
    apply(old.withOp(Op.DELETE));
    LocalDateTime epoch = LocalDate.EPOCH.atStartOfDay();
    Row large =
        plus(
            wide,
            2L,
            Long.MAX_VALUE,
            0.1,
            new BigDecimal("1234567.89"),
            epoch.plusHours(1),
            epoch.plusNanos(1),
            5L);
    apply(minus(wide, 1L, 1L, (double) 0.1f, one, epoch, epoch, null), large);
    assertMirrors(large);
  }

  @Test
  void nestedValuesFollowTheirMembers() throws Exception {
    Type.Struct was =
        new Type.Struct(
            List.of(
                field(3, "a", Simple.FLOAT),
                field(4, "b", Simple.INT),
                field(5, "z", Simple.DOUBLE)));
    Type.Struct is =
        new Type.Struct(
            List.of(
                field(5, "z", Simple.DOUBLE),
                field(3, "b", Simple.DOUBLE),
                new Field(6, "c", Simple.STRING, false, "new")));
    Row old =
        plus(
            keyless(field(2, "s", new Type.ListOf(was))),
            1L,
            List.of(Map.of("a", 0.1f, "b", 2, "z", -0d)));
    Row now =
        plus(
            keyless(field(2, "s", new Type.ListOf(is))),
            1L,
            List.of(Map.of("b", (double) 0.1f, "c", "new", "z", -0d)));
    apply(old, old);
    assertMirrors(now, now);
    apply(now.withOp(Op.DELETE));
    assertThat(select("SELECT s FROM people"))
        .containsExactly("[{\"z\":-0.0,\"b\":0.10000000149011612,\"c\":\"new\"}]");
  }

  @Test
  void fixedSchemaIsNeverAltered() throws Exception {
    settings.put("schema", "fixed");
    assertThatThrownBy(() -> apply(insert(1, "Ada")))
        .hasMessageContaining("Cannot create the table people");
    sql("CREATE TABLE people (id bigint PRIMARY KEY, name text)");
    store("1", load(0, true, insert(1, "Ada")));
    apply(plus(keyed(field(2, "label", Simple.STRING)), 2L, "Bo"));
    assertThatThrownBy(() -> apply(plus(keyed(NAME, field(3, "age", Simple.INT)), 3L, "Cy", 3)))
        .hasMessageContaining("Cannot add the column age");
    assertThat(select("SELECT id, name FROM people ORDER BY id")).containsExactly("1|Ada", "2|Bo");
  }

  @Test
  void reloadFromAnotherTableGoesByNames() throws Exception {
    apply(plus(keyed(NAME, field(3, "age", Simple.STRING)), 1L, "Ada", "old"));
    RowSchema other = keyed(field(2, "age", Simple.INT), field(3, "name", Simple.STRING));
    reloadWith(load(0, true, plus(other, 1L, 36, "Al")));
    assertThat(select("SELECT id, name, age, age_old FROM people")).containsExactly("1|Al|36|old");
  }

  @Test
  void namesStayText() throws Exception {
    settings.put("table", "a\"b`c; DROP ?%s");
    RowSchema odd =
        keyless(field(2, "x\"`'); -- ?%s", Simple.STRING), field(3, "select", Simple.INT));
    Row row = plus(odd, 1L, "v", 2);
    store("1", load(0, true, row, row));
    reloadWith(load(0, true, row, row));
    apply(row.withOp(Op.DELETE));
    assertMirrors(row);
  }

  @Test
  void untypedRowsGoByNameIntoTypedColumns() throws Exception {
    sql("CREATE TABLE people (id integer PRIMARY KEY, name text)");
    RowSchema both = RowSchema.of(List.of("ID", "name", "extra"), Simple.ANY);
    RowSchema fewer = RowSchema.of(List.of("name", "ID"), Simple.ANY);
    apply(plus(both, "1", "Ada", List.of(1L)), plus(fewer, "Bo", 2L));
    assertThat(select("SELECT id + 1, name, extra FROM people ORDER BY id"))
        .containsExactly("2|Ada|[1]", "3|Bo|null");
  }
}
