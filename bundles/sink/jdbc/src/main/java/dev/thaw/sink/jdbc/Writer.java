package dev.thaw.sink.jdbc;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prepares changes to one table, without using the connection. A row is the encoded values of a
 * {@link Layout}'s columns.
 */
interface Writer {
  Step insert(List<@Nullable Object[]> rows);

  /** Updates the row with each row's key, or inserts it if there is none. */
  Step replace(List<@Nullable Object[]> rows);

  /** Deletes by key. Each of {@code keys} holds the values of {@link Layout#match}. */
  Step remove(List<@Nullable Object[]> keys);

  /** Deletes, from a table with no key, up to so many rows that are exactly like each. */
  Step removeCopies(List<Copies> copies);

  /** What is left to do on the connection. */
  interface Step {
    void run() throws SQLException;
  }

  /** The values of {@link Layout#match}, and a number of rows that have them. */
  @SuppressWarnings("ArrayRecordComponent")
  record Copies(@Nullable Object[] values, int count) {}
}
