package dev.thaw.runtime.flink.sql;

import dev.thaw.runtime.flink.bridge.Engine;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.types.logical.RowType;

/** {@code 'connector' = 'thaw-iceberg'}. */
public final class ChangelogTableFactory extends TableFactory {
  @Override
  public String factoryIdentifier() {
    return "thaw-iceberg";
  }

  @Override
  DynamicTableSource create(Map<String, String> options, RowType row, List<String> primaryKey) {
    return new ChangelogTable(Engine.get().scan(options, row, primaryKey));
  }
}
