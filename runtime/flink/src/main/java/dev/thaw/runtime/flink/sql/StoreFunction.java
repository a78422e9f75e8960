package dev.thaw.runtime.flink.sql;

import static java.util.Objects.requireNonNull;

import dev.thaw.runtime.flink.bridge.Engine;
import dev.thaw.runtime.flink.bridge.Join;
import dev.thaw.runtime.flink.bridge.Joining;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.AsyncLookupFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.jspecify.annotations.Nullable;

/** One subtask's connection to a store. Flink generates code that calls it, so it is public. */
public final class StoreFunction extends AsyncLookupFunction {
  private static final long serialVersionUID = 1L;

  private final Join join;
  private transient @Nullable Joining store;

  StoreFunction(Join join) {
    this.join = join;
  }

  @Override
  public void open(FunctionContext context) throws InterruptedException {
    store = Engine.get().open(join, context.getMetricGroup().addGroup("thaw"));
  }

  @Override
  public CompletableFuture<Collection<RowData>> asyncLookup(RowData key) {
    return requireNonNull(store).get(key);
  }

  @Override
  public void close() {
    if (store != null) {
      store.close();
    }
  }
}
