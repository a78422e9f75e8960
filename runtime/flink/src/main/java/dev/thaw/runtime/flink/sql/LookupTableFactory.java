package dev.thaw.runtime.flink.sql;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.lookup.LookupOptions;
import org.apache.flink.table.connector.source.lookup.cache.DefaultLookupCache;
import org.apache.flink.table.connector.source.lookup.cache.LookupCache;
import org.apache.flink.table.types.logical.RowType;

/** {@code 'connector' = 'thaw-lookup'}. */
public final class LookupTableFactory extends TableFactory {
  private static final List<ConfigOption<?>> CACHE_OPTIONS =
      List.of(
          LookupOptions.CACHE_TYPE,
          LookupOptions.PARTIAL_CACHE_MAX_ROWS,
          LookupOptions.PARTIAL_CACHE_EXPIRE_AFTER_WRITE,
          LookupOptions.PARTIAL_CACHE_EXPIRE_AFTER_ACCESS,
          LookupOptions.PARTIAL_CACHE_CACHE_MISSING_KEY);

  @Override
  public String factoryIdentifier() {
    return "thaw-lookup";
  }

  @Override
  DynamicTableSource create(Map<String, String> options, RowType row, List<String> primaryKey) {
    if (options.containsKey(LookupOptions.MAX_RETRIES.key())) {
      throw new ValidationException(
          "A lookup is retried until its deadline, not so many times. Set deadline in place of lookup.max-retries.");
    }
    Configuration flink = Configuration.fromMap(options);
    Map<String, String> own = new TreeMap<>(options);
    CACHE_OPTIONS.forEach(option -> own.remove(option.key()));
    LookupCache cache =
        switch (flink.get(LookupOptions.CACHE_TYPE)) {
          case PARTIAL -> DefaultLookupCache.fromConfig(flink);
          case FULL ->
              throw new ValidationException(
                  "A store is read by key, never whole. Set lookup.cache to PARTIAL.");
          case NONE -> {
            if (CACHE_OPTIONS.stream().skip(1).anyMatch(flink::contains)) {
              throw new ValidationException(
                  "The options lookup.partial-cache.* need 'lookup.cache' = 'PARTIAL'.");
            }
            yield null;
          }
        };
    return new LookupTable(own, row, primaryKey, cache);
  }
}
