package dev.thaw.lookup.jdbc;

import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Verdict;
import dev.thaw.swap.Provided;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Set;
import javax.net.ssl.SSLHandshakeException;
import org.osgi.service.component.annotations.Component;
import org.sqlite.SQLiteException;

/** A lost connection, a restart, a lock or a conflict passes. A wrong name or password does not. */
@Component
@Provided(name = "jdbc")
public final class JdbcClassifier implements RetryClassifier {
  private static final int SQLITE_BUSY = 5;
  private static final int SQLITE_LOCKED = 6;

  private static final Set<String> PASSING =
      Set.of(
          "40001", // serialization_failure, also a standby's conflict with recovery
          "40P01", // deadlock_detected
          "53300", // too_many_connections
          "55P03", // lock_not_available
          "57P01", // admin_shutdown
          "57P02", // crash_shutdown
          "57P03", // cannot_connect_now
          "57P05"); // idle_session_timeout

  private static final Set<String> LASTING_CONNECTION_FAILURES =
      Set.of(
          "08004", // sqlserver_rejected_establishment_of_sqlconnection
          "08P01"); // protocol_violation

  @Override
  public Verdict classify(Throwable failure) {
    return Verdict.retryIf(
        RetryClassifier.cause(failure, SSLHandshakeException.class).isEmpty()
            && RetryClassifier.cause(failure, SQLException.class)
                .filter(JdbcClassifier::passes)
                .isPresent());
  }

  private static boolean passes(SQLException failure) {
    return switch (failure) {
      case SQLiteException e ->
          e.getErrorCode() == SQLITE_BUSY || e.getErrorCode() == SQLITE_LOCKED;
      case SQLTransientException _, SQLRecoverableException _ -> true;
      default -> {
        String state = String.valueOf(failure.getSQLState());
        yield PASSING.contains(state)
            || (state.startsWith("08") && !LASTING_CONNECTION_FAILURES.contains(state));
      }
    };
  }
}
