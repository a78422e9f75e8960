package dev.thaw.changelog.tables;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.regex.Pattern;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.exceptions.ServiceFailureException;
import org.apache.iceberg.exceptions.ServiceUnavailableException;

/** Tells a catalog or store that is away from one that refuses. */
final class Outages {
  private static final int DEEPEST_CAUSE = 32;

  /** The AWS SDK's classes are private to the library bundle, so its failures are read as text. */
  private static final Pattern BUSY =
      Pattern.compile(
          "(?i)code: (408|429|5\\d\\d)\\b|Unable to execute HTTP request|Throttling|SQLITE_BUSY");

  /** Lost connections, deadlocks, a server that is full, and one that is shutting down. */
  private static final Pattern SQL_STATE = Pattern.compile("08(?!004)...|40...|53...|57P0.");

  private Outages() {}

  static boolean isOutage(Throwable failure) {
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
      if (isAway(cause) || BUSY.matcher(cause.toString()).find()) {
        return true;
      }
      cause = cause.getCause();
    }
    return false;
  }

  private static boolean isAway(Throwable cause) {
    return switch (cause) {
      case SocketException _, UnknownHostException _, InterruptedIOException _ -> true;
      case ServiceUnavailableException _, ServiceFailureException _ -> true;
      case RESTException e -> e.getCause() instanceof IOException;
      case SQLTransientException _, SQLRecoverableException _ -> true;
      case SQLException e -> SQL_STATE.matcher(String.valueOf(e.getSQLState())).matches();
      default -> false;
    };
  }
}
