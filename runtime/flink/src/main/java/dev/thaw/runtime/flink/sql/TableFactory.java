package dev.thaw.runtime.flink.sql;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.types.logical.RowType;

/** What both connectors share. Their options are Thaw's settings, which the engine checks. */
abstract class TableFactory implements DynamicTableSourceFactory {
  /** A table with these options, less {@code connector}. */
  abstract DynamicTableSource create(
      Map<String, String> options, RowType row, List<String> primaryKey);

  @Override
  public final DynamicTableSource createDynamicTableSource(Context context) {
    Map<String, String> options = new TreeMap<>(context.getCatalogTable().getOptions());
    options.remove("connector");
    return create(
        options,
        (RowType) context.getPhysicalRowDataType().getLogicalType(),
        context
            .getCatalogTable()
            .getResolvedSchema()
            .getPrimaryKey()
            .map(key -> List.copyOf(key.getColumns()))
            .orElse(List.of()));
  }

  @Override
  public final Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public final Set<ConfigOption<?>> optionalOptions() {
    return Set.of();
  }
}
