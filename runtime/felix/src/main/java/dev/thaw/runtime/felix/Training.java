package dev.thaw.runtime.felix;

import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.osgi.framework.BundleException;

/**
 * The run from which the JVM makes its AOT cache. Its argument is an empty folder to work in. All
 * calls share one container, because the cache keeps only one loader's copy of a bundle's class.
 */
public final class Training {
  private static final String CALLS =
      """
      demo --keep orders
      changes orders
      changes orders --format table --net --where id>1 --columns id,status
      changes orders --format csv --output orders.csv
      changes --help
      history orders
      deleted orders
      sample orders.csv
      run copy.cfg
      """;

  private static final String PIPELINE =
      """
      source = iceberg
      source.table = orders
      source.follow = false
      sink = file
      sink.path = copy.jsonl
      """;

  private Training() {}

  public static void main(String[] arguments) throws IOException, BundleException {
    Signals.interrupting(Thread.currentThread());
    Path folder = Path.of(arguments[0]);
    Files.writeString(folder.resolve("copy.cfg"), PIPELINE);
    Console console =
        new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            Main.STANDARD_ERROR,
            false,
            false,
            folder);
    Installation installation = new Installation(Installation.home(), false, List.of());
    List<List<String>> calls =
        CALLS
            .lines()
            .map(line -> List.of(line.split(" ", -1)))
            .filter(words -> installation.commands().contains(words.getFirst()))
            .toList();
    try (Container container = new Container(installation)) {
      container.start(installation.neededBy(calls.stream().map(List::getFirst).toList()));
      for (List<String> words : calls) {
        String name = words.getFirst();
        CommandRunner.run(name, container.command(name), words.subList(1, words.size()), console);
      }
    }
    System.exit(0);
  }
}
