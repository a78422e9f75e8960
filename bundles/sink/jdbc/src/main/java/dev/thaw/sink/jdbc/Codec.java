package dev.thaw.sink.jdbc;

/** How values are handed to the columns of one type. */
interface Codec {
  /**
   * The value to bind.
   *
   * @throws Unstorable if the column cannot hold it exactly
   */
  Object encode(Object value);

  /** One form for an encoded value and for what the database gives back for it. */
  Object comparable(Object stored);
}
