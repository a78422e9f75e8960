package dev.thaw.lookup;

import dev.thaw.base.ThawException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Matches the rows of a reply to the keys of its read, for a store that answers in any order. */
public final class RowsByKey {
  private final Map<Key, Integer> indexes;
  private final Map<Integer, List<Map<String, @Nullable Object>>> found = new HashMap<>();

  public RowsByKey(List<Key> keys) {
    indexes = HashMap.newHashMap(keys.size());
    keys.forEach(key -> indexes.put(key, indexes.size()));
  }

  /**
   * The place in the read of a row's key. Never guesses, since a lost row would be a false miss.
   */
  public int indexOf(Key key) {
    Integer index = indexes.get(key.canonical());
    if (index == null) {
      throw new ThawException("The store sent a row for " + key + ", which was not asked for.");
    }
    return index;
  }

  /** Holds back a row of a key that may have more. */
  public void add(int index, Map<String, @Nullable Object> row) {
    found.computeIfAbsent(index, _ -> new ArrayList<>(1)).add(row);
  }

  /** Gives out the rows that were held back, now that the reply is whole. */
  public void answer(Store.Answers answers) {
    found.forEach(answers::accept);
  }
}
