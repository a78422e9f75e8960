package dev.thaw.runtime.flink.bridge;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.RowType;

/**
 * What a lookup join asks of a store.
 *
 * @param directory where relative paths among the options start
 * @param row the columns to give
 * @param on the columns whose values the join supplies, in that order
 * @param primaryKey that of the SQL table, or none
 */
public record Join(
    Map<String, String> options,
    String directory,
    RowType row,
    List<String> on,
    List<String> primaryKey)
    implements Serializable {
  /** No options, since they may hold secrets. */
  @Override
  public String toString() {
    return "Join on " + on;
  }
}
