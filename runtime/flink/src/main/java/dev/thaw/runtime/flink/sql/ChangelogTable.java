package dev.thaw.runtime.flink.sql;

import dev.thaw.runtime.flink.bridge.Engine;
import dev.thaw.runtime.flink.bridge.Scan;
import dev.thaw.runtime.flink.source.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsFilterPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/** An Iceberg table's changelog in a query. */
final class ChangelogTable
    implements ScanTableSource, SupportsProjectionPushDown, SupportsFilterPushDown {
  private Scan scan;

  ChangelogTable(Scan scan) {
    this.scan = scan;
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return ChangelogMode.all();
  }

  @Override
  public boolean supportsNestedProjection() {
    return false;
  }

  @Override
  public void applyProjection(int[][] fields, DataType produced) {
    scan = scan.select((RowType) produced.getLogicalType());
  }

  /** Flink need not apply again what was pushed down, so those columns may go unshuffled. */
  @Override
  public Result applyFilters(List<ResolvedExpression> filters) {
    List<ResolvedExpression> accepted = new ArrayList<>();
    List<ResolvedExpression> remaining = new ArrayList<>();
    for (ResolvedExpression filter : filters) {
      Optional<String> condition = Engine.get().condition(scan, filter);
      scan = condition.map(scan::where).orElse(scan);
      (condition.isPresent() ? accepted : remaining).add(filter);
    }
    return Result.of(accepted, remaining);
  }

  @Override
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    Scan planned = scan;
    return new DataStreamScanProvider() {
      @Override
      public DataStream<RowData> produceDataStream(
          ProviderContext provider, StreamExecutionEnvironment environment) {
        return Topology.add(environment, planned, part -> provider.generateUid("thaw-" + part));
      }

      @Override
      public boolean isBounded() {
        return !planned.follow();
      }
    };
  }

  @Override
  public DynamicTableSource copy() {
    return new ChangelogTable(scan);
  }

  @Override
  public String asSummaryString() {
    return "Thaw changelog of " + scan.name();
  }
}
