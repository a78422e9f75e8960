package dev.thaw.shell.gogo;

import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntSupplier;
import org.apache.felix.service.command.CommandSession;

/**
 * The commands of one line as they run. Gogo keeps no exit code, and does not wait for a job that
 * it has interrupted; this does both. Thread-safe.
 */
final class Line {
  private static final String VARIABLE = ".thaw.line";

  private final Console console;
  private final Set<Thread> running = new HashSet<>();
  private int exitCode;
  private boolean interrupted;

  private Line(Console console) {
    this.console = console;
  }

  static Line begin(CommandSession session, Console console) {
    Line line = new Line(console);
    session.put(VARIABLE, line);
    return line;
  }

  /** The line that is running. Another shell's session has none, and counts as no terminal. */
  static Line of(CommandSession session) {
    return session.get(VARIABLE) instanceof Line line
        ? line
        : new Line(
            new Console(
                InputStream.nullInputStream(),
                session.getConsole(),
                session.getConsole(),
                false,
                false,
                session.currentDir()));
  }

  Console console() {
    return console;
  }

  /** Runs one command, unless the line has been interrupted, and returns its exit code. */
  int step(IntSupplier command) {
    int code = enter() ? command.getAsInt() : CommandRunner.INTERRUPTED;
    leave(code);
    return code;
  }

  /** Interrupts the commands that are running, and tells whether there were any. */
  synchronized boolean interrupt() {
    interrupted = true;
    running.forEach(Thread::interrupt);
    return !running.isEmpty();
  }

  synchronized boolean wasInterrupted() {
    return interrupted;
  }

  /** Whether it was interrupted, and none of our commands is still winding down. */
  synchronized boolean outlivesInterrupt() {
    return interrupted && running.isEmpty();
  }

  synchronized void record(int code) {
    exitCode = exitCode == CommandRunner.SUCCESS ? code : exitCode;
  }

  synchronized int exitCode() {
    return exitCode;
  }

  private synchronized boolean enter() {
    return !interrupted && running.add(Thread.currentThread());
  }

  private synchronized void leave(int code) {
    running.remove(Thread.currentThread());
    var _ = Thread.interrupted();
    record(code);
  }
}
