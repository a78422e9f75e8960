package dev.thaw.lookup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of keys that may have several each, held back until a reply is whole. */
public final class Matches {
  private final Map<Integer, List<Map<String, @Nullable Object>>> found = new HashMap<>();
  private final Map<Integer, Exception> rejected = new HashMap<>();

  public void add(int index, Map<String, @Nullable Object> row) {
    found.computeIfAbsent(index, _ -> new ArrayList<>(1)).add(row);
  }

  /** Notes that one of a key's rows cannot be read, so that the rest are no answer. */
  public void reject(int index, Exception reason) {
    rejected.putIfAbsent(index, reason);
  }

  public void answer(Store.Answers answers) {
    found.keySet().removeAll(rejected.keySet());
    rejected.forEach(answers::reject);
    found.forEach(answers::accept);
  }
}
