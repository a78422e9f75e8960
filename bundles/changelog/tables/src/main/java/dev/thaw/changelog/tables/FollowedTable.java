package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.OpenTable;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.FileIO;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An open table, which keeps up with its source through that source's outages. */
final class FollowedTable implements OpenTable {
  private static final Logger LOG = LoggerFactory.getLogger(FollowedTable.class);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

  /** How long a failure that is no outage gets to pass: a file may be half written. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  /** The table is gone for good, though another may have its name. */
  private static final class Replaced extends ThawException {
    private static final long serialVersionUID = 1L;

    Replaced(String message) {
      super(message);
    }
  }

  private final String name;
  private final TableSource source;
  private final ReentrantLock refreshing = new ReentrantLock();
  private volatile TableMetadata metadata;

  FollowedTable(String name, TableSource source) {
    this.name = name;
    this.source = source;
    this.metadata = source.operations().current();
  }

  static void requireSameTable(String name, TableMetadata before, TableMetadata after) {
    if (before.uuid() != null && after.uuid() != null && !before.uuid().equals(after.uuid())) {
      throw new Replaced(
          "The table %s was dropped and created again: its UUID was %s and is now %s."
              .formatted(name, before.uuid(), after.uuid()));
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public TableMetadata metadata() {
    return metadata;
  }

  @Override
  public FileIO io() {
    return source.operations().io();
  }

  @Override
  public Table table() {
    return new BaseTable(source.operations(), name, _ -> {});
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean refresh() throws InterruptedException {
    refreshing.lockInterruptibly();
    try {
      TableMetadata before = metadata;
      metadata = awaitState();
      return metadata != before;
    } finally {
      refreshing.unlock();
    }
  }

  private TableMetadata awaitState() throws InterruptedException {
    Duration waited = Duration.ZERO;
    boolean warned = false;
    while (true) {
      try {
        return source.operations().refresh();
      } catch (Replaced e) {
        throw e;
      } catch (NoSuchTableException | NoSuchNamespaceException e) {
        throw new ThawException("The table " + name + " was dropped or renamed.", e);
      } catch (RuntimeException e) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        if (waited.compareTo(GRACE) >= 0) {
          if (!Outages.isOutage(e)) {
            throw new ThawException("Cannot follow the table " + name + ": " + source.explain(e));
          }
          if (!warned) {
            LOG.warn("Waiting to reach the table {}: {}", name, source.explain(e));
            warned = true;
          }
        }
      }
      long pause = Math.clamp(waited.toMillis(), FIRST_PAUSE.toMillis(), LONGEST_PAUSE.toMillis());
      Thread.sleep(pause);
      waited = waited.plusMillis(pause);
    }
  }

  @Override
  public boolean isOutage(Throwable failure) {
    return Outages.isOutage(failure);
  }

  @Override
  public Snapshot snapshot(String revision, String branch) {
    return new Revisions(name, metadata).find(revision, branch, Instant.now());
  }

  @Override
  public Optional<Snapshot> startAfter(String revision, String branch) {
    return new Revisions(name, metadata).start(revision, branch, Instant.now());
  }

  @Override
  public void close() {
    source.close();
  }
}
