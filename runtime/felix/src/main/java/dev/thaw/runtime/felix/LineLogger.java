package dev.thaw.runtime.felix;

import dev.thaw.shell.Failures;
import java.io.PrintStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Writes an event as one harmless line, with the name of the pipeline whose thread logs it. */
final class LineLogger extends LegacyAbstractLogger {
  private static final long serialVersionUID = 1L;
  private static final String PIPELINE = "thaw-pipeline-";

  private final Level least;

  LineLogger(String name, Level least) {
    this.name = name;
    this.least = least;
  }

  @Override
  public boolean isTraceEnabled() {
    return shows(Level.TRACE);
  }

  @Override
  public boolean isDebugEnabled() {
    return shows(Level.DEBUG);
  }

  @Override
  public boolean isInfoEnabled() {
    return shows(Level.INFO);
  }

  @Override
  public boolean isWarnEnabled() {
    return shows(Level.WARN);
  }

  @Override
  public boolean isErrorEnabled() {
    return true;
  }

  @Override
  protected @Nullable String getFullyQualifiedCallerName() {
    return null;
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level,
      @Nullable Marker marker,
      String pattern,
      Object @Nullable [] arguments,
      @Nullable Throwable failure) {
    String thread = Thread.currentThread().getName();
    String line =
        "%s %-5s %s%s"
            .formatted(
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                level,
                thread.startsWith(PIPELINE) ? "[" + thread.substring(PIPELINE.length()) + "] " : "",
                MessageFormatter.basicArrayFormat(pattern, arguments));
    PrintStream err = Main.STANDARD_ERROR;
    if (failure == null) {
      err.println(Failures.harmless(line));
    } else {
      Failures.report(err, line, failure);
    }
  }

  private boolean shows(Level level) {
    return level.toInt() >= least.toInt();
  }
}
