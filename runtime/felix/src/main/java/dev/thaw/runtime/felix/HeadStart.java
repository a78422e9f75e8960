package dev.thaw.runtime.felix;

import dev.thaw.shell.Command;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.util.List;
import picocli.CommandLine;

/** Initialises slow libraries on a second core while the first starts the container. */
final class HeadStart {
  private static final List<String> TABLE_COMMANDS = List.of("changes", "deleted", "history");
  private static final List<String> TABLE_LIBRARIES =
      List.of(
          "org.apache.iceberg.util.JsonUtil",
          "org.apache.avro.file.CodecFactory",
          "org.apache.avro.Schema",
          "com.github.luben.zstd.Zstd");

  private HeadStart() {}

  /** Join the thread before the command runs: two that initialise the same classes may deadlock. */
  static Thread begin(String command) {
    return Thread.ofPlatform().daemon().name("thaw-head-start").start(() -> run(command));
  }

  private static void run(String command) {
    // Picocli's classes are too old for the AOT cache, so they have to be read and verified.
    CommandRunner.options(Sample::new);
    if (TABLE_COMMANDS.contains(command)) {
      TABLE_LIBRARIES.forEach(HeadStart::initialise);
    }
  }

  private static void initialise(String name) {
    try {
      Class.forName(name);
    } catch (ClassNotFoundException | LinkageError _) {
      // A command that needs the class meets the same failure, and reports it.
    }
  }

  @CommandLine.Command
  @SuppressWarnings("unused") // Only picocli looks at the fields.
  private static final class Sample implements Command.Call {
    @CommandLine.Option(names = "--option")
    String option = "";

    @CommandLine.Parameters String parameter = "";

    @Override
    public int run(Console console) {
      return CommandRunner.SUCCESS;
    }
  }
}
