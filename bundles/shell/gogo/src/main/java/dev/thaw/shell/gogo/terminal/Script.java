package dev.thaw.shell.gogo.terminal;

import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.shell.Failures;
import dev.thaw.shell.gogo.Session;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Runs each line of a script as soon as it is there, so that another program can feed it. */
final class Script {
  private final Session session;
  private final Console console;
  private final boolean stopOnError;

  Script(Session session, Console console, boolean stopOnError) {
    this.session = session;
    this.console = console;
    this.stopOnError = stopOnError;
  }

  static boolean isExit(String line) {
    return line.strip().matches("exit|quit");
  }

  /** Returns the exit code of the first line that failed. */
  int run(Reader script) throws IOException, InterruptedException, ExecutionException {
    BufferedReader lines = new BufferedReader(script);
    int firstFailure = CommandRunner.SUCCESS;
    String unfinished = "";
    for (String line = next(lines); line != null && !isExit(line); line = next(lines)) {
      String text = unfinished + line.replaceFirst("^\uFEFF", "");
      int code = session.execute(text);
      unfinished = code == Session.UNFINISHED ? text + "\n" : "";
      if (code > 0 && firstFailure == CommandRunner.SUCCESS) {
        firstFailure = code;
      }
      if (code > 0 && stopOnError) {
        break;
      }
    }
    if (!unfinished.isEmpty()) {
      String start = unfinished.lines().findFirst().orElseThrow();
      Failures.say(console.err(), "thaw shell", "A quote or bracket is never closed: " + start);
      return CommandRunner.WRONG_CALL;
    }
    return firstFailure;
  }

  /** Reads on another thread, because a read from standard input does not heed an interrupt. */
  private static @Nullable String next(BufferedReader lines)
      throws InterruptedException, ExecutionException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    FutureTask<@Nullable String> line = new FutureTask<>(lines::readLine);
    Thread.ofPlatform().daemon().name("thaw-script").start(line);
    return line.get();
  }
}
