package dev.thaw.runtime.flink.bridge;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Thaw's bundles, behind a class loader that hides their libraries from the job. What it refuses
 * while a query is planned is a {@link ValidationException}. Thread-safe.
 */
public interface Engine {
  static Engine get() {
    return Isolation.engine();
  }

  /**
   * Checks a source's options against its table.
   *
   * @param declared the columns of a SQL table, or null to take those that the options choose
   * @param primaryKey that of a SQL table, or none
   */
  Scan scan(Map<String, String> options, @Nullable RowType declared, List<String> primaryKey);

  /** A filter as a SQL condition, if Thaw would pass exactly the rows that Flink does. */
  Optional<String> condition(Scan scan, ResolvedExpression filter);

  Planning plan(Scan scan);

  /** A reader that deals rows out to so many lanes, by key. */
  Reading read(Scan scan, int lanes);

  Reconciling reconcile(Scan scan);

  /** Checks a lookup's options and keys, and contacts nothing. */
  void check(Join join);

  /** Connects to a store, and fails if its table or a column is missing. */
  Joining open(Join join, MetricGroup metrics) throws InterruptedException;
}
