package dev.thaw.lookup.retry;

import dev.thaw.lookup.Key;
import dev.thaw.lookup.Store;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A table as a source. This is the one place where silence about a key becomes a miss. */
record Rows(Store.Table table) implements Source<List<Map<String, @Nullable Object>>> {
  private static final Outcome<List<Map<String, @Nullable Object>>> MISS = new Found<>(List.of());

  @Override
  public void read(
      List<Key> keys, BiConsumer<Integer, Outcome<List<Map<String, @Nullable Object>>>> outcomes)
      throws Exception {
    table.read(
        keys,
        new Store.Answers() {
          @Override
          public void accept(int index, List<Map<String, @Nullable Object>> rows) {
            outcomes.accept(index, new Found<>(List.copyOf(rows)));
          }

          @Override
          public void reject(int index, Exception reason) {
            outcomes.accept(index, new Rejected<>(reason));
          }
        });
    // The first outcome of a key stands.
    for (int i = 0; i < keys.size(); i++) {
      outcomes.accept(i, MISS);
    }
  }
}
