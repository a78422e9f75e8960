package dev.thaw.shell;

import org.osgi.annotation.versioning.ConsumerType;

/** A command. Its component carries {@link CommandName}. Thread-safe. */
@ConsumerType
public interface Command {
  /** A fresh object with picocli's annotations, to be filled from one call's arguments. */
  Call newCall();

  /** One call of a command. */
  @ConsumerType
  interface Call {
    /**
     * Does the work and returns the exit code. A failure is thrown, and shown as one line. Ctrl-C
     * and SIGTERM arrive as an interrupt of the calling thread.
     */
    int run(Console console) throws Exception;
  }
}
