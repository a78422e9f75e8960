package dev.thaw.lookup;

import dev.thaw.base.ThawException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Finds a row's key among those of a read, for a store that answers in any order. */
public final class KeyIndex<K> {
  private final Map<K, List<Integer>> indexes;

  /** Indexes a read's keys by the form in which the store's reply repeats them. */
  public KeyIndex(List<Key> keys, Function<Key, K> form) {
    indexes = LinkedHashMap.newLinkedHashMap(keys.size());
    for (int i = 0; i < keys.size(); i++) {
      indexes.computeIfAbsent(form.apply(keys.get(i)), _ -> new ArrayList<>(1)).add(i);
    }
  }

  /** What to ask for. Two keys may have one form, as when their parts are joined. */
  public Set<K> distinct() {
    return indexes.keySet();
  }

  /** The places of a key in the read. Never guesses, since a dropped row would be a false miss. */
  public List<Integer> of(K key) {
    List<Integer> found = indexes.get(key);
    if (found == null) {
      throw new ThawException("The store sent a row for " + key + ", which was not asked for.");
    }
    return found;
  }
}
