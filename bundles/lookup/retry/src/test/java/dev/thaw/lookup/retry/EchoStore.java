package dev.thaw.lookup.retry;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Layout;
import dev.thaw.lookup.Store;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A table in which each id from 0 has a row that repeats it. */
final class EchoStore implements Store, Store.Table {
  /** What happens before a read is answered. */
  interface Hook {
    void before(List<Key> keys, Answers answers) throws Exception;
  }

  final AtomicInteger closes = new AtomicInteger();
  volatile Hook hook = (_, _) -> {};

  static List<Map<String, Object>> rows(long id) {
    return id < 0 ? List.of() : List.of(Map.of("id", id));
  }

  @Override
  public Table describe() {
    return this;
  }

  @Override
  public Layout layout() {
    return new Layout(List.of(Field.of("id", Simple.LONG)), Layout.ANY_COLUMNS);
  }

  @Override
  public int batchLimit() {
    return 100;
  }

  @Override
  public void read(List<Key> keys, Answers answers) throws Exception {
    hook.before(keys, answers);
    for (int i = 0; i < keys.size(); i++) {
      if (keys.get(i).get(0) instanceof Long id && id >= 0) {
        answers.accept(i, rows(id));
      }
    }
  }

  @Override
  public void close() {
    closes.incrementAndGet();
  }
}
