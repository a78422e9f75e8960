package dev.thaw.sink.jdbc;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes one table. A row is the encoded values of a {@link Layout}'s columns. */
interface Writer {
  void insert(List<@Nullable Object[]> rows) throws SQLException;

  /** Updates the row with each row's key, or inserts it if there is none. */
  void replace(List<@Nullable Object[]> rows) throws SQLException;

  /** Deletes by key. Each of {@code keys} holds the values of {@link Layout#match}. */
  void remove(List<@Nullable Object[]> keys) throws SQLException;

  /** Deletes, from a table with no key, up to so many rows that are exactly like each. */
  void removeCopies(List<Copies> copies) throws SQLException;

  /** The values of {@link Layout#match}, and a number of rows that have them. */
  @SuppressWarnings("ArrayRecordComponent")
  record Copies(@Nullable Object[] values, int count) {}
}
