package dev.thaw.runtime.flink.bridge;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.RowType;

/**
 * What a source reads, as it was fixed when its query was planned.
 *
 * @param directory where relative paths among the options start
 * @param table the table's UUID
 * @param schema the table's, as JSON
 * @param row the columns to emit
 * @param key the columns that were asked to pair updates; none for the identifier fields
 * @param conditions SQL conditions that a row must all meet
 * @param commitsAhead the most commits that are planned and not yet read
 */
public record Scan(
    Map<String, String> options,
    String directory,
    String table,
    String schema,
    RowType row,
    List<String> key,
    List<String> conditions,
    boolean follow,
    Duration poll,
    int commitsAhead)
    implements Serializable {
  /** The table as its user calls it. */
  public String name() {
    return String.valueOf(options.get("table"));
  }

  public Scan select(RowType columns) {
    return new Scan(
        options, directory, table, schema, columns, key, conditions, follow, poll, commitsAhead);
  }

  public Scan where(String condition) {
    List<String> all = Stream.concat(conditions.stream(), Stream.of(condition)).toList();
    return new Scan(options, directory, table, schema, row, key, all, follow, poll, commitsAhead);
  }

  /** No options, since they may hold secrets. */
  @Override
  public String toString() {
    return "Scan of " + name();
  }
}
