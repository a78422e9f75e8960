package dev.thaw.runtime.flink.sql;

import dev.thaw.runtime.flink.bridge.Engine;
import dev.thaw.runtime.flink.bridge.Join;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.LookupTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.lookup.AsyncLookupFunctionProvider;
import org.apache.flink.table.connector.source.lookup.PartialCachingAsyncLookupProvider;
import org.apache.flink.table.connector.source.lookup.cache.LookupCache;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** A store's table on the right of a lookup join. */
final class LookupTable implements LookupTableSource, SupportsProjectionPushDown {
  private final Map<String, String> options;
  private final List<String> primaryKey;
  private final @Nullable LookupCache cache;
  private RowType row;

  LookupTable(
      Map<String, String> options,
      RowType row,
      List<String> primaryKey,
      @Nullable LookupCache cache) {
    this.options = options;
    this.row = row;
    this.primaryKey = primaryKey;
    this.cache = cache;
  }

  @Override
  public boolean supportsNestedProjection() {
    return false;
  }

  @Override
  public void applyProjection(int[][] fields, DataType produced) {
    row = (RowType) produced.getLogicalType();
  }

  @Override
  public LookupRuntimeProvider getLookupRuntimeProvider(LookupContext context) {
    List<String> on =
        Arrays.stream(context.getKeys()).map(path -> row.getFieldNames().get(path[0])).toList();
    Join join = new Join(options, Path.of("").toAbsolutePath().toString(), row, on, primaryKey);
    Engine.get().check(join);
    StoreFunction function = new StoreFunction(join);
    return cache == null
        ? AsyncLookupFunctionProvider.of(function)
        : PartialCachingAsyncLookupProvider.of(function, cache);
  }

  @Override
  public DynamicTableSource copy() {
    return new LookupTable(options, row, primaryKey, cache);
  }

  @Override
  public String asSummaryString() {
    return "Thaw lookup in " + options.get("store");
  }
}
