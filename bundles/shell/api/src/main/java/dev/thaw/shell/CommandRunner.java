package dev.thaw.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.Names;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The one way to run a {@link Command}: parses its arguments, answers {@code --help}, and turns
 * whatever goes wrong into one line and an exit code.
 */
public final class CommandRunner {
  public static final int SUCCESS = 0;
  public static final int FAILURE = 1;

  /** The call was wrong. A command says so by throwing picocli's {@code ParameterException}. */
  public static final int WRONG_CALL = 2;

  /** An interrupt cut the work short. As a shell reports SIGINT. */
  public static final int INTERRUPTED = 130;

  /** The reader of the results went away before their end. As a shell reports SIGPIPE. */
  public static final int PIPE_CLOSED = 141;

  private CommandRunner() {}

  /**
   * Runs a command on this thread and returns its exit code. Never throws.
   *
   * @param name what the user calls it, such as "thaw changes" or "thaw:changes"
   */
  public static int run(String name, Command command, List<String> arguments, Console console) {
    WatchedOutput out = new WatchedOutput(console.out());
    try {
      int code = call(parser(name, command), arguments, console.withOut(out));
      out.flush();
      return code;
    } catch (ParameterException e) {
      Failures.say(console.err(), name, wrongCall(e) + " See " + name + " --help.");
      return WRONG_CALL;
    } catch (Throwable e) {
      if (out.readerHasGone()) {
        return PIPE_CLOSED;
      }
      if (Failures.isInterrupt(e)) {
        return INTERRUPTED;
      }
      Failures.report(console.err(), name, e);
      return FAILURE;
    }
  }

  /** The long names of a command's options, for completion. */
  public static List<String> options(Command command) {
    return options(parser("", command));
  }

  /** A line for each command, with its name and the first sentence of its help. */
  public static String summary(SortedMap<String, Command> commands) {
    int width = commands.keySet().stream().mapToInt(String::length).max().orElse(0);
    StringBuilder text = new StringBuilder();
    commands.forEach((name, command) -> {
      String[] help = parser(name, command).getCommandSpec().usageMessage().description();
      String sentence = String.join(" ", help).split("(?<=\\.)\\s|%n", 2)[0];
      text.append("  " + name + " ".repeat(width - name.length() + 2) + sentence + "\n");
    });
    return text.toString();
  }

  private static int call(CommandLine parser, List<String> arguments, Console console)
      throws Exception {
    CommandLine chosen =
        parser.parseArgs(arguments.toArray(String[]::new)).asCommandLineList().getLast();
    if (chosen.isUsageHelpRequested()) {
      printHelp(chosen, console);
      return SUCCESS;
    }
    return chosen.<Command.Call>getCommand().run(console);
  }

  private static CommandLine parser(String name, Command command) {
    CommandLine parser =
        new CommandLine(command.newCall())
            .setCommandName(name)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setUsageHelpWidth(100)
            .setUsageHelpLongOptionsMaxWidth(26);
    CommandSpec spec = parser.getCommandSpec();
    if (spec.findOption("--help") == null) {
      spec.addOption(
          OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this.").build());
    }
    return parser;
  }

  private static List<String> options(CommandLine parser) {
    return parser.getCommandSpec().options().stream()
        .filter(option -> !option.hidden())
        .map(OptionSpec::longestName)
        .toList();
  }

  private static void printHelp(CommandLine parser, Console console) throws IOException {
    boolean colour = console.outIsTerminal() && System.getenv("NO_COLOR") == null;
    console.out().write(parser.getUsageMessage(colour ? Ansi.ON : Ansi.OFF).getBytes(UTF_8));
  }

  private static String wrongCall(ParameterException wrong) {
    if (wrong instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
      String typed = unmatched.getUnmatched().getFirst().split("=", 2)[0];
      return "Unknown option "
          + typed
          + ". "
          + Names.suggest(typed, options(wrong.getCommandLine()));
    }
    String message = String.valueOf(wrong.getMessage());
    return message.endsWith(".") || message.endsWith("?") ? message : message + ".";
  }
}
