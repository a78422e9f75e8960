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
 * The run from which the JVM makes its AOT cache. Its argument is an empty folder to work in. The
 * cache keeps one bundle loader's copy of a class, so calls share containers.
 */
public final class Training {
  private static final String WITH_BUNDLE_LOADERS =
      """
      demo --keep orders
      changes orders --format csv --output orders.csv
      sample orders.csv
      run copy.cfg
      """;

  /** See {@link ClassPathBundles}. */
  private static final String ON_THE_CLASS_PATH =
      """
      changes orders
      changes orders --format table --net --where id>1 --columns id,status
      changes orders --format csv
      changes orders --format debezium
      changes --help
      history orders
      deleted orders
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

  public static void main(String[] arguments)
      throws IOException, BundleException, InterruptedException {
    HeadStart.begin("changes").join();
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
    run(WITH_BUNDLE_LOADERS, installation, console);
    run(ON_THE_CLASS_PATH, installation, console);
    System.exit(0);
  }

  private static void run(String script, Installation installation, Console console)
      throws IOException, BundleException {
    List<List<String>> calls =
        script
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
  }
}
