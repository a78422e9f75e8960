package dev.thaw.shell;

import dev.thaw.base.ThawException;
import java.io.InterruptedIOException;
import java.io.PrintStream;
import java.net.SocketTimeoutException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a person what went wrong, in one line that is safe to show on a terminal. */
public final class Failures {
  private static final int DEEPEST_CAUSE = 32;
  private static final int LONGEST_LINE = 2000;

  private Failures() {}

  /** Prints a failure's reason and, if {@code THAW_DEBUG} is set, its stack trace. */
  public static void report(PrintStream err, String who, Throwable failure) {
    say(err, who, reason(failure));
    if (isDebugging()) {
      failure.printStackTrace(err);
    }
  }

  /** Prints "{@code who}: {@code message}". */
  public static void say(PrintStream err, String who, String message) {
    err.println(harmless(who + ": " + message));
    err.flush();
  }

  /** Whether the user has asked for stack traces and the libraries' logs. */
  public static boolean isDebugging() {
    return !System.getenv().getOrDefault("THAW_DEBUG", "").isEmpty();
  }

  /** The text as one line, with escapes for the characters that a terminal would act on. */
  public static String harmless(String text) {
    String cut = text.length() > LONGEST_LINE ? text.substring(0, LONGEST_LINE) + "..." : text;
    return Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]")
        .matcher(cut)
        .replaceAll(c -> Matcher.quoteReplacement("\\u%04x".formatted((int) c.group().charAt(0))));
  }

  /** Whether a failure on this thread came of an interrupt. */
  static boolean isInterrupt(Throwable failure) {
    return Thread.currentThread().isInterrupted()
        || causes(failure).stream()
            .anyMatch(cause ->
                switch (cause) {
                  case SocketTimeoutException _ -> false;
                  case InterruptedException _, ClosedByInterruptException _ -> true;
                  default -> cause.getClass() == InterruptedIOException.class;
                });
  }

  /** Why something failed, in plain words. */
  public static String reason(Throwable failure) {
    List<Throwable> causes = causes(failure);
    if (causes.stream().anyMatch(OutOfMemoryError.class::isInstance)) {
      return "Out of memory, with a heap of at most %d MiB. Allow more with JAVA_OPTS=-Xmx..."
          .formatted(Runtime.getRuntime().maxMemory() >> 20);
    }
    if (causes.stream().anyMatch(ThawException.class::isInstance)) {
      return ThawException.reason(failure);
    }
    // The message of each of these is only a name.
    return switch (causes.getLast()) {
      case NoSuchFileException e -> "No such file or folder: " + e.getFile();
      case AccessDeniedException e -> "Permission denied: " + e.getFile();
      case ClassNotFoundException e -> "A class is missing: " + e.getMessage();
      default ->
          Resolution.explain(String.valueOf(causes.getLast().getMessage()))
              .orElseGet(() -> ThawException.reason(failure));
    };
  }

  private static List<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(DEEPEST_CAUSE)
        .toList();
  }
}
