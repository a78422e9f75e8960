package dev.thaw.runtime.flink.engine;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.Tables;
import dev.thaw.changelog.iceberg.Resources;
import dev.thaw.changelog.iceberg.View;
import dev.thaw.changelog.iceberg.read.Readers;
import dev.thaw.deletes.DeleteReaderFactory;
import dev.thaw.deletes.MemoryBudget;
import dev.thaw.lookup.Lookups;
import dev.thaw.runtime.flink.bridge.Engine;
import dev.thaw.runtime.flink.bridge.Join;
import dev.thaw.runtime.flink.bridge.Joining;
import dev.thaw.runtime.flink.bridge.Planning;
import dev.thaw.runtime.flink.bridge.Reading;
import dev.thaw.runtime.flink.bridge.Reconciling;
import dev.thaw.runtime.flink.bridge.Scan;
import dev.thaw.swap.Providers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.SchemaParser;
import org.jspecify.annotations.Nullable;

/** The engine, on the services that {@link ServiceLoader} finds among the bundles. */
public final class BundledEngine implements Engine {
  /** What all the changelogs of a process share. A subtask decodes on one thread. */
  private static final class Shared {
    static final Tables TABLES =
        ServiceLoader.load(Tables.class, Tables.class.getClassLoader()).findFirst().orElseThrow();
    static final Resources RESOURCES =
        new Resources(
            new Readers(Providers.load("delete reader", DeleteReaderFactory.class)),
            MemoryBudget.ofHeap(),
            Executors.newCachedThreadPool(
                Thread.ofPlatform().daemon().name("thaw-decode").factory()),
            1);
  }

  @Override
  public Scan scan(
      Map<String, String> options, @Nullable RowType declared, List<String> primaryKey) {
    return planning(() -> Scans.check(Shared.TABLES, options, declared, primaryKey));
  }

  @Override
  public Optional<String> condition(Scan scan, ResolvedExpression filter) {
    return new Conditions(Shared.TABLES, SchemaParser.fromJson(scan.schema())).of(filter);
  }

  @Override
  public Planning plan(Scan scan) {
    return new WindowPlanner(new ScannedTable(scan, Shared.TABLES, Shared.RESOURCES));
  }

  @Override
  public Reading read(Scan scan, int lanes) {
    return new LaneReader(new ScannedTable(scan, Shared.TABLES, Shared.RESOURCES), lanes);
  }

  @Override
  public Reconciling reconcile(Scan scan) {
    View view = Scans.view(scan, Shared.TABLES);
    return new LaneReconciler(
        view.key(), new RowDecoder(view, scan.row()), Shared.RESOURCES.budget());
  }

  @Override
  public void check(Join join) {
    planning(() -> new StoreQuery(Lookups.load(), join).open()).close();
  }

  @Override
  public Joining open(Join join, MetricGroup metrics) throws InterruptedException {
    return StoreJoin.open(new StoreQuery(Lookups.load(), join), metrics);
  }

  private static <T> T planning(Supplier<T> check) {
    try {
      return check.get();
    } catch (ThawException e) {
      throw new ValidationException(ThawException.reason(e));
    }
  }
}
