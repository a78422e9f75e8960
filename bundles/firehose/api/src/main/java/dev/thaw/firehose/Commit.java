package dev.thaw.firehose;

import java.time.Instant;

/**
 * The commit of a table that a batch is part of.
 *
 * @param table the table's name, for messages and envelopes
 * @param id the snapshot that the commit made
 * @param firstLoad whether its rows are the whole table rather than changes to it
 * @param offset how many of its rows come before the batch
 */
public record Commit(String table, String id, Instant time, boolean firstLoad, long offset) {
  /** The same commit, {@code rows} further on. */
  public Commit after(long rows) {
    return new Commit(table, id, time, firstLoad, offset + rows);
  }
}
