package dev.thaw.runtime.felix;

import dev.thaw.shell.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.osgi.framework.BundleException;

/** The run from which the JVM makes its AOT cache. Its argument is an empty folder to work in. */
public final class Training {
  private static final List<List<String>> CALLS = List.of(List.of("demo"));

  private Training() {}

  public static void main(String[] arguments) throws IOException, BundleException {
    Signals.interrupting(Thread.currentThread());
    Console console =
        new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            System.err,
            false,
            false,
            Path.of(arguments[0]));
    Main main = new Main(Installation.ofThisProcess(false), console);
    for (List<String> call : CALLS) {
      main.run(call);
    }
    System.exit(0);
  }
}
