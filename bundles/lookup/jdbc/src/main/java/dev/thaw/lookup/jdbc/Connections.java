package dev.thaw.lookup.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Connections that are kept between reads. The bound on reads in flight is their bound too. */
final class Connections implements AutoCloseable {
  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  private final Dialect dialect;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  Connections(Dialect dialect) {
    this.dialect = dialect;
  }

  <T> T use(Work<T> work) throws SQLException {
    Connection kept = idle.poll();
    Connection connection = kept == null ? dialect.connect() : kept;
    try {
      return work.on(connection);
    } finally {
      giveBack(connection);
    }
  }

  @Override
  public void close() {
    closed = true;
    closeIdle();
  }

  private void giveBack(Connection connection) throws SQLException {
    if (Thread.interrupted()) {
      try (connection) {
        dialect.abandon(connection);
      }
    } else if (!connection.isClosed()) {
      idle.push(connection);
    } else {
      // A restart broke the others too, and each would cost an attempt to find that out.
      closeIdle();
    }
    if (closed) {
      closeIdle();
    }
  }

  private void closeIdle() {
    for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
      try {
        connection.close();
      } catch (SQLException _) {
        // It has only read, so nothing is lost with it.
      }
    }
  }
}
