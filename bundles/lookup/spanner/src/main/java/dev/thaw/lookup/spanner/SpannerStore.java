package dev.thaw.lookup.spanner;

import com.google.spanner.v1.KeySet;
import com.google.spanner.v1.ReadRequest;
import com.google.spanner.v1.StructType;
import com.google.spanner.v1.TransactionOptions.ReadOnly;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.lookup.Columns;
import dev.thaw.lookup.Store;
import io.grpc.StatusException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out from the settings and the catalog how a table is to be read. */
final class SpannerStore implements Store {
  private final Settings settings;
  private final String table;
  private final ReadOnly freshness;
  private final Database database;

  SpannerStore(Settings settings) {
    this.settings = settings;
    this.table = settings.required("table");
    this.freshness = freshness(settings.duration("staleness", Duration.ZERO));
    this.database = new Database(settings);
  }

  @Override
  public Table describe() throws StatusException, InterruptedException {
    Catalog catalog = new Catalog(database, table);
    Columns<String> all = new Columns<>(table, catalog.columns(), name -> name);
    List<String> primary = catalog.primaryKey();
    Optional<String> index = settings.text("index");
    List<String> sortedBy = index.isPresent() ? catalog.key(index.get()) : primary;
    List<String> key = settings.list("key").isEmpty() ? sortedBy : all.chosen(settings.list("key"));
    if (key.size() > sortedBy.size()
        || !Set.copyOf(key).equals(Set.copyOf(sortedBy.subList(0, key.size())))) {
      throw new ThawException(
          "The setting %s must be the first or all of %s's key columns, %s. For others, set %s."
              .formatted(
                  settings.label("key"),
                  index.orElse(table),
                  String.join(",", sortedBy),
                  settings.label("index")));
    }
    List<String> chosen = all.chosen(settings.list("columns")).stream().distinct().toList();
    List<String> read = Stream.concat(chosen.stream(), key.stream()).distinct().toList();
    Route route = new Route(table, index, primary, sortedBy, key);
    return new SpannerTable(database, route, freshness, types(read), chosen.size());
  }

  @Override
  public void close() {
    database.close();
  }

  /** Reads one row for the types that come with it, which also shows that reading is allowed. */
  private StructType types(List<String> columns) throws StatusException, InterruptedException {
    ReadRequest.Builder request =
        ReadRequest.newBuilder()
            .setTable(table)
            .addAllColumns(columns)
            .setKeySet(KeySet.newBuilder().setAll(true))
            .setLimit(1);
    return database.read(request, _ -> {}).getRowType();
  }

  private static ReadOnly freshness(Duration staleness) {
    ReadOnly.Builder bound = ReadOnly.newBuilder().setReturnReadTimestamp(true);
    if (staleness.isZero()) {
      return bound.setStrong(true).build();
    }
    bound
        .getMaxStalenessBuilder()
        .setSeconds(staleness.toSeconds())
        .setNanos(staleness.toNanosPart());
    return bound.build();
  }
}
