package dev.thaw.sink.jdbc;

import dev.thaw.base.ThawException;
import dev.thaw.pipeline.OutageException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Set;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/**
 * Tells a row that a database refuses from an outage, and both from a fault that needs a person.
 */
final class Failures {
  /** BUSY, LOCKED, NOMEM, IOERR, FULL and PROTOCOL. */
  private static final Set<Integer> SQLITE_OUTAGES = Set.of(5, 6, 7, 10, 13, 15);

  /** TOOBIG, CONSTRAINT and MISMATCH. */
  private static final Set<Integer> SQLITE_REJECTIONS = Set.of(18, 19, 20);

  /**
   * A lost connection, a standby after a failover, a conflict, a lack of resources, a lock, a
   * shutdown and an I/O error.
   */
  private static final Pattern OUTAGES =
      Pattern.compile(
          "08(?!004|P01)...|25006|25P0[34]|40001|40P01|53...|55P03|57(014|P0[1235])|58030");

  /** A bad value, a constraint, a value too large for its index, and a trigger's refusal. */
  private static final Pattern REJECTIONS = Pattern.compile("2[23]...|54000|P0001");

  /** A file-size limit or a quota has no SQLState of its own. */
  private static final Pattern NO_ROOM = Pattern.compile("could not (extend|write)");

  private Failures() {}

  static boolean isRejection(SQLException failure) {
    return failure instanceof SQLiteException
        ? SQLITE_REJECTIONS.contains(failure.getErrorCode())
        : REJECTIONS.matcher(String.valueOf(failure.getSQLState())).matches();
  }

  static boolean isUniqueViolation(SQLException failure) {
    return failure instanceof SQLiteException sqlite
        ? sqlite.getResultCode() == SQLiteErrorCode.SQLITE_CONSTRAINT_PRIMARYKEY
            || sqlite.getResultCode() == SQLiteErrorCode.SQLITE_CONSTRAINT_UNIQUE
        : "23505".equals(failure.getSQLState());
  }

  /**
   * The outage that a failure is.
   *
   * @throws ThawException if it is none
   */
  static OutageException outage(String what, SQLException failure) {
    if (isOutage(failure)) {
      return new OutageException(what, failure);
    }
    throw ThawException.because(what, failure);
  }

  private static boolean isOutage(SQLException failure) {
    if (failure instanceof SQLiteException) {
      return SQLITE_OUTAGES.contains(failure.getErrorCode());
    }
    if (failure.getCause() instanceof SSLHandshakeException handshake
        && handshake.getCause() instanceof CertificateException) {
      return false; // It has the SQLState of a lost connection.
    }
    String state = String.valueOf(failure.getSQLState());
    return failure instanceof SQLTransientException // A pool has no connection to give.
        || OUTAGES.matcher(state).matches()
        || (state.equals("XX000") && NO_ROOM.matcher(String.valueOf(failure.getMessage())).find());
  }
}
