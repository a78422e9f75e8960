package dev.thaw.sink.jdbc;

import static dev.thaw.pipeline.testing.People.commit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.format.Json;
import dev.thaw.pipeline.Mirror;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkContext;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.pipeline.testing.SinkContract;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The sink's contract, and the means to set up a table and look into it. */
abstract class Fixture extends SinkContract {
  @TempDir Path folder;

  final JdbcSinks sinks = new JdbcSinks();
  final Map<String, String> settings = new HashMap<>(Map.of("table", "people"));
  String pipeline = "test";

  /** A database that is empty when the test starts. */
  abstract String url();

  @BeforeEach
  void pointAtTheDatabase() {
    settings.put("url", url());
  }

  @Override
  protected SinkFactory factory() {
    return sinks;
  }

  @Override
  protected SinkContext context() {
    return new SinkContext(pipeline, Settings.of(settings, folder));
  }

  @Override
  protected boolean holdsTable() {
    return true;
  }

  @Override
  protected Optional<String> rejectedName() {
    return Optional.of("half \ud83d");
  }

  @Override
  protected List<String> names() throws SQLException {
    try {
      return select("SELECT name FROM people");
    } catch (SQLException e) {
      assertThat(e.getMessage()).containsPattern("no such table|relation .* does not exist");
      return List.of();
    }
  }

  void sql(String... statements) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Each row's values, between bars. */
  List<String> select(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      while (row.next()) {
        StringJoiner values = new StringJoiner("|");
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
          values.add(row.getString(i));
        }
        rows.add(values.toString());
      }
    }
    return rows;
  }

  void apply(Row... rows) throws Exception {
    store("c", commit(rows));
  }

  void reloadWith(Batch batch) throws Exception {
    try (Sink sink = open()) {
      sink.reload();
      store(sink, "r", batch);
    }
  }

  void assertMirrors(Row... rows) throws Exception {
    try (Mirror mirror = sinks.mirror(context()).orElseThrow()) {
      List<String> stored = new ArrayList<>();
      mirror.read(rows[0].schema(), row -> stored.add(Json.of(row)));
      assertThat(stored)
          .containsExactlyInAnyOrderElementsOf(
              Stream.of(rows).map(row -> Json.of(mirror.asStored(row))).toList());
    }
  }

  static Field field(int id, String name, Type type) {
    return new Field(id, name, type, false, null);
  }

  /** The column {@code id} and others, with no key. */
  static RowSchema keyless(Field... others) {
    return new RowSchema(
        Stream.concat(Stream.of(field(1, "id", Simple.LONG)), Stream.of(others)).toList(),
        List.of());
  }

  static RowSchema keyed(Field... others) {
    return new RowSchema(keyless(others).fields(), List.of("id"));
  }

  static Row plus(RowSchema schema, Object... values) {
    return new Row(schema, Op.INSERT, values);
  }

  static Row minus(RowSchema schema, Object... values) {
    return new Row(schema, Op.DELETE, values);
  }
}
