package dev.thaw.runtime.felix;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.Names;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.shell.Failures;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.osgi.framework.BundleException;
import org.slf4j.event.Level;

/** {@code thaw COMMAND ARGUMENT...}. The start script sets the properties that this reads. */
public final class Main {
  /** The process's own. In a Gogo session {@code System.err} is the session's. */
  static final PrintStream STANDARD_ERROR =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);

  /** The commands that keep a container running, in which any bundle may come to be used. */
  private static final Set<String> CONTAINERS = Set.of("shell", "serve");

  private final Installation installation;
  private final Console console;
  private final Thread headStart;

  private Main(Installation installation, Console console, Thread headStart) {
    this.headStart = headStart;
    this.installation = installation;
    this.console = console;
  }

  public static void main(String[] arguments) {
    Console console = takeOverStandardStreams();
    String command = arguments.length == 0 ? "" : arguments[0];
    boolean serving = command.equals("serve");
    Logging.configure(serving ? Level.INFO : Level.WARN);
    Thread headStart = HeadStart.begin(command);
    Signals signals = Signals.interrupting(Thread.currentThread());
    int code;
    try {
      boolean attaching = Arrays.stream(arguments).anyMatch(word -> word.startsWith("--attach"));
      Installation installation = Installation.ofThisProcess(!serving && !attaching);
      if (attaching) {
        installation.keepOnly(command);
      }
      code = new Main(installation, console, headStart).run(List.of(arguments));
    } catch (InterruptedException _) {
      code = CommandRunner.INTERRUPTED;
    } catch (IOException | BundleException | RuntimeException | LinkageError e) {
      Failures.report(console.err(), "thaw", e);
      code = CommandRunner.FAILURE;
    }
    System.exit(signals.exitCode(code));
  }

  private int run(List<String> arguments)
      throws IOException, BundleException, InterruptedException {
    if (arguments.isEmpty()) {
      console.err().print(overview());
      return CommandRunner.WRONG_CALL;
    }
    List<String> rest = arguments.subList(1, arguments.size());
    return switch (arguments.getFirst()) {
      case "help", "--help", "-h" ->
          rest.isEmpty() ? print(overview()) : run(rest.getFirst(), List.of("--help"));
      case "--version", "-V" -> print("thaw " + Installation.version() + "\n");
      case "--complete" -> print(String.join("\n", completions(rest)) + "\n");
      case String name -> run(name, rest);
    };
  }

  private int run(String name, List<String> arguments)
      throws IOException, BundleException, InterruptedException {
    if (!installation.commands().contains(name)) {
      String advice = Names.suggest(name, installation.commands());
      Failures.say(console.err(), "thaw", "Unknown command " + name + ". " + advice);
      return CommandRunner.WRONG_CALL;
    }
    // A JDBC driver is imported dynamically, so no manifest says that a command needs it.
    boolean namesDatabase = arguments.stream().anyMatch(argument -> argument.contains("jdbc:"));
    try (Container container = new Container(installation)) {
      start(
          container,
          CONTAINERS.contains(name) || namesDatabase
              ? installation.everything()
              : installation.neededBy(List.of(name)));
      return CommandRunner.run("thaw " + name, container.command(name), arguments, console);
    }
  }

  private String overview() throws IOException, BundleException, InterruptedException {
    try (Container container = new Container(installation)) {
      start(container, installation.neededBy(installation.commands()));
      return """
      Usage: thaw COMMAND [ARGUMENT...]
      Streams the row-level changes of Apache Iceberg tables.

      %s
      thaw COMMAND --help shows a command's options, with an example.
      """
          .formatted(CommandRunner.summary(container.commands()));
    }
  }

  /** For share/thaw.bash: the commands or, if one is given, its options. */
  private List<String> completions(List<String> command)
      throws IOException, BundleException, InterruptedException {
    if (command.isEmpty()) {
      return List.copyOf(installation.commands());
    }
    try (Container container = new Container(installation)) {
      start(container, installation.neededBy(command));
      return CommandRunner.options(container.command(command.getFirst()));
    }
  }

  private void start(Container container, List<BundleJar> jars)
      throws BundleException, InterruptedException {
    container.start(jars);
    headStart.join();
  }

  private int print(String text) throws IOException {
    console.out().write(text.getBytes(UTF_8));
    return CommandRunner.SUCCESS;
  }

  /** Keeps standard output for results: whatever a library prints goes to standard error. */
  private static Console takeOverStandardStreams() {
    System.setErr(STANDARD_ERROR);
    System.setOut(STANDARD_ERROR);
    String terminals = System.getProperty("thaw.terminals", "");
    return new Console(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        STANDARD_ERROR,
        terminals.contains("1"),
        terminals.contains("2"),
        Path.of("").toAbsolutePath());
  }
}
