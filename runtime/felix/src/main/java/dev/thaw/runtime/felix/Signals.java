package dev.thaw.runtime.felix;

import dev.thaw.shell.CommandRunner;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Turns Ctrl-C and SIGTERM into an interrupt. A second signal ends the process at once. A shutdown
 * hook would not do: the libraries' own hooks would close what the command needs in order to stop.
 */
final class Signals {
  private static final int SIGHUP = 1;
  private static final int SIGINT = 2;
  private static final int SIGTERM = 15;
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Thread command;
  private final AtomicInteger received = new AtomicInteger();

  private Signals(Thread command) {
    this.command = command;
  }

  static Signals interrupting(Thread command) {
    Signals signals = new Signals(command);
    signals.handle("HUP", SIGHUP);
    signals.handle("INT", SIGINT);
    signals.handle("TERM", SIGTERM);
    return signals;
  }

  /** The command's code or, if a signal cut it short, the code that a shell gives that signal. */
  int exitCode(int code) {
    return code == CommandRunner.INTERRUPTED && received.get() != 0 ? 128 + received.get() : code;
  }

  /** Runs on a new thread for each signal. */
  private void receive(int signal) {
    if (received.compareAndSet(0, signal)) {
      command.interrupt();
      LockSupport.parkNanos(PATIENCE.toNanos());
    }
    System.exit(128 + signal);
  }

  /** By reflection, because javac has no way to accept jdk.unsupported without a warning. */
  private void handle(String name, int number) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Object receiver =
          Proxy.newProxyInstance(
              Signals.class.getClassLoader(),
              new Class<?>[] {handler},
              (_, _, _) -> {
                receive(number);
                return null;
              });
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance(name), receiver);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Java cannot handle SIG" + name, e);
    }
  }
}
