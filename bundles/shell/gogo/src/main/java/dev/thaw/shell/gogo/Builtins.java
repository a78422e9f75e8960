package dev.thaw.shell.gogo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.thaw.base.Amounts;
import dev.thaw.base.ThawException;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandRunner;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.regex.Pattern;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Process;
import org.jspecify.annotations.Nullable;

/** The few words that a script needs besides commands. They exist only in our sessions. */
final class Builtins {
  private Builtins() {}

  static Map<String, Function> all(SortedMap<String, Command> commands) {
    return Map.of(
        "help", (session, words) -> help(commands, session, words),
        "echo", (_, words) -> echo(words.stream().map(String::valueOf).collect(joining(" "))),
        "grep", (_, words) -> grep(Pattern.compile(only(words, "grep PATTERN"))),
        "sleep", (_, words) -> sleep(only(words, "sleep DURATION")));
  }

  private static @Nullable Object help(
      SortedMap<String, Command> commands, CommandSession session, List<Object> words)
      throws Exception {
    if (words.isEmpty()) {
      return echo(overview(commands).stripTrailing());
    }
    String name = only(words, "help COMMAND");
    return commands.containsKey(name.replaceFirst("^" + Gogo.SCOPE + ":", ""))
        ? session.execute(name + " --help")
        : ((Function) session.get("felix:help")).execute(session, words);
  }

  private static String overview(SortedMap<String, Command> commands) {
    return """
    Thaw's commands, with or without the prefix thaw:
    %s
    Bundles, by id or symbolic name:
      lb, headers, install, update, uninstall, refresh, felix:start, felix:stop, scr:list

    Also: echo TEXT, grep PATTERN, sleep DURATION, exit.
    help COMMAND shows a command's options. felix:help lists every Gogo command.
    """
        .formatted(CommandRunner.summary(commands));
  }

  private static @Nullable Object echo(String text) {
    Process.Utils.current().out().println(text);
    return null;
  }

  private static @Nullable Object grep(Pattern pattern) throws IOException {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(Process.Utils.current().in(), UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (pattern.matcher(line).find()) {
        echo(line);
      }
    }
    return null;
  }

  private static @Nullable Object sleep(String text) throws InterruptedException {
    Duration time;
    try {
      time = Amounts.duration(text);
    } catch (IllegalArgumentException e) {
      throw new ThawException("sleep takes a duration such as 250ms or 2s, not " + text + ".", e);
    }
    Thread.sleep(time);
    return null;
  }

  private static String only(List<Object> words, String usage) {
    if (words.size() != 1) {
      throw new ThawException("Usage: " + usage);
    }
    return String.valueOf(words.getFirst());
  }
}
