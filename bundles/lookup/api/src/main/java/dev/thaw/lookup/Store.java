package dev.thaw.lookup;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A client of one table. Its calls block, each on a virtual thread that is interrupted when the
 * attempt's time is up. They try once, and throw what the client library threw. Thread-safe.
 */
@ConsumerType
public interface Store extends AutoCloseable {
  /** Finds the table and checks the columns. Called until it succeeds. */
  Table describe() throws Exception;

  @Override
  void close();

  /** A table that was found. */
  @ConsumerType
  interface Table {
    Layout layout();

    /** The most keys that one read may have. */
    int batchLimit();

    /**
     * Whether a row could have this key. One that is, say, too long for the store is a miss with no
     * read, where it would otherwise fail the keys that share its batch.
     */
    default boolean canHold(Key key) {
      return true;
    }

    /**
     * Reads distinct keys, one or more, which have the layout's types and no nulls. Gives each key
     * its rows once they are certain. If this returns, the other keys have no rows; if it throws,
     * they alone are tried again.
     */
    void read(List<Key> keys, Answers answers) throws Exception;
  }

  /** Takes the results of one read, on the reading thread. */
  @ProviderType
  interface Answers {
    /** All the rows of the key at this index in the read's list. */
    void accept(int index, List<Map<String, @Nullable Object>> rows);

    /** Fails one key for good, because of its own value or its row's. The others go on. */
    void reject(int index, Exception reason);
  }
}
