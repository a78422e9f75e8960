package dev.thaw.shell.gogo;

import java.io.IOException;
import java.util.List;

/** Runs lines of Gogo, one at a time. Only {@link #interrupt} may be called by other threads. */
public interface Session extends AutoCloseable {
  /** The result of a line that has an open quote or bracket, of which nothing was run. */
  int UNFINISHED = -1;

  /**
   * Runs a line and returns the exit code of its first failure, which has been shown. An interrupt
   * is passed on to the line, and is set again when the line has ended.
   */
  int execute(String line) throws IOException;

  /** Interrupts the line that is running, if there is one. */
  void interrupt();

  /** The words that may follow a command or, if that is empty, start a line. */
  List<String> completions(String command) throws IOException;

  @Override
  void close() throws IOException;
}
