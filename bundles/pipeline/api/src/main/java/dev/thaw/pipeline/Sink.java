package dev.thaw.pipeline;

import dev.thaw.firehose.Batch;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * An open destination: a series of transactions, each some writes and then a commit. One thread
 * uses it. A sink never retries and never reconnects: after any failure but a {@link
 * RejectedException} the engine closes it and opens another, which is also how the outcome of a
 * doubtful commit is found out.
 *
 * <p>An {@link OutageException} is retried with backoff. Any unchecked exception stops the
 * pipeline. A call that does not return in time for a stop or a swap is interrupted.
 */
@ConsumerType
public interface Sink extends AutoCloseable {
  /**
   * The text of the last {@link #commit} before this sink was opened; empty if there was none.
   *
   * @throws dev.thaw.base.ThawException if the destination no longer holds what was committed; the
   *     sink can then still {@link #reload}
   */
  Optional<String> checkpoint();

  /**
   * Adds changes to the open transaction, or begins one. Removing a row that is not there is no
   * error, since a step or a rejection may have kept it out.
   *
   * <p>Batches whose {@link dev.thaw.firehose.Commit#firstLoad} is set are the whole table, and may
   * be spread over many transactions and many sinks. A sink that holds a table keeps them out of
   * sight, and shows them in the transaction that has the batch that {@link Batch#endsCommit}.
   *
   * @param batch its entries are all {@link dev.thaw.firehose.Row}s, and there may be none; it
   *     never ends inside an update; its position means nothing to the sink
   * @param added the fields that steps added: null in rows that are removed, so no part of a match
   * @throws RejectedException if the destination will never take one of the rows
   */
  void write(Batch batch, Set<String> added) throws OutageException, RejectedException;

  /**
   * Stores the writes since the last commit, of which there may be none, together with a checkpoint
   * that replaces the last one: all of it or nothing, durably.
   *
   * @param checkpoint opaque text, seldom more than a kilobyte
   * @throws OutageException if the outcome is failure or unknown
   * @throws RejectedException only a {@link RejectedException#late late} one
   */
  void commit(String checkpoint) throws OutageException, RejectedException;

  /**
   * Starts over: the stream is about to come again from its beginning. Called before the first
   * write, and part of its transaction. Rows of an unfinished first load are discarded. If a first
   * load follows, it replaces the old rows when it is shown; otherwise they go with this
   * transaction. A sink that cannot do that atomically forgets its checkpoint and its rows at once;
   * one that cannot take rows back, such as a topic, keeps them.
   */
  void reload() throws OutageException;

  /**
   * Whether a commit of the source must not be split. If so, transactions end only after a batch
   * that {@link Batch#endsCommit} or is part of a first load. If not, they end after any batch.
   */
  default boolean wholeCommits() {
    return false;
  }

  /**
   * Whether the open transaction has reached a bound of the sink's own, in bytes or in time, and is
   * to end at the first chance. Asked after each batch and while the source is idle.
   */
  default boolean isDue() {
    return false;
  }

  /** What the status should say about the sink. Thread-safe. */
  default Map<String, String> facts() {
    return Map.of();
  }

  /** Rolls the open transaction back and releases everything. Never fails; may be called again. */
  @Override
  void close();
}
