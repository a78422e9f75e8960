package dev.thaw.shell;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;

/**
 * Where a call reads and writes. The caller owns the streams; a command flushes and never closes.
 *
 * @param out results; not buffered, and throws when its reader has gone
 * @param err progress, summaries and errors
 * @param outIsTerminal whether a person is reading {@code out}
 * @param errIsTerminal whether progress may be drawn on {@code err}
 * @param directory where relative paths start
 */
public record Console(
    InputStream in,
    OutputStream out,
    PrintStream err,
    boolean outIsTerminal,
    boolean errIsTerminal,
    Path directory) {
  /** The same console with its results going elsewhere. */
  public Console withOut(OutputStream results) {
    return new Console(in, results, err, outIsTerminal, errIsTerminal, directory);
  }
}
