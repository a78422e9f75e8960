package dev.thaw.shell.gogo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.Names;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.shell.Failures;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.apache.felix.gogo.runtime.CommandNotFoundException;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Job;
import org.jspecify.annotations.Nullable;

/** A session in this container. */
final class GogoSession implements Session {
  private static final String NAME = "thaw shell";
  private static final Duration RECHECK = Duration.ofMillis(100);

  private final CommandProcessor processor;
  private final SortedMap<String, Command> commands;
  private final Console console;
  private final SessionOutput out;
  private volatile CommandSession gogo;
  private volatile @Nullable Line running;

  GogoSession(CommandProcessor processor, SortedMap<String, Command> commands, Console console) {
    this.processor = processor;
    this.commands = commands;
    this.console = console;
    out = new SessionOutput(console.out());
    gogo = create();
  }

  @Override
  public int execute(String text) throws IOException {
    Line line = Line.begin(gogo, console);
    running = line;
    boolean interrupted = false;
    Thread worker = Thread.ofPlatform().daemon().name("thaw-line").start(() -> run(text, line));
    while (worker.isAlive()) {
      try {
        // An interrupt that comes before Gogo has begun the line's job finds nothing to stop.
        if (!worker.join(RECHECK) && line.outlivesInterrupt()) {
          interrupt();
        }
      } catch (InterruptedException _) {
        interrupted = true;
        interrupt();
      }
    }
    running = null;
    if (line.wasInterrupted()) {
      renew();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    out.throwFailure();
    return line.exitCode();
  }

  @Override
  public void interrupt() {
    Line line = running;
    Job job = gogo.foregroundJob();
    if (line != null && !line.interrupt() && job != null) {
      job.interrupt();
    }
  }

  @Override
  public List<String> completions(String name) {
    if (name.isEmpty()) {
      return names();
    }
    Command command = commands.get(name.replaceFirst("^" + Gogo.SCOPE + ":", ""));
    return command == null ? List.of() : CommandRunner.options(command);
  }

  @Override
  public void close() {
    gogo.close();
  }

  private void run(String text, Line line) {
    try {
      Object result = gogo.execute(text);
      if (result != null) {
        String shown = gogo.format(result, Converter.INSPECT).toString().stripTrailing() + "\n";
        out.write(shown.getBytes(UTF_8));
      }
    } catch (EOFException _) {
      line.record(UNFINISHED);
    } catch (CommandNotFoundException e) {
      String advice = Names.suggest(e.getCommand().replaceFirst(".*:", ""), ownNames());
      Failures.say(console.err(), NAME, "Unknown command " + e.getCommand() + ". " + advice);
      line.record(CommandRunner.WRONG_CALL);
    } catch (Throwable e) {
      if (!line.wasInterrupted()) {
        Failures.report(console.err(), NAME, e);
      }
      line.record(line.wasInterrupted() ? CommandRunner.INTERRUPTED : CommandRunner.FAILURE);
    }
    if (gogo.put("pipe-exception", null) != null) {
      line.record(CommandRunner.FAILURE);
    }
  }

  private CommandSession create() {
    CommandSession session =
        processor.createSession(
            InputStream.nullInputStream(), out, new SessionOutput(console.err()));
    session.currentDir(console.directory());
    session.put("SCOPE", Gogo.SCOPE + ":felix:*");
    session.put(CommandSession.OPTION_NO_GLOB, true);
    // A bare name is looked up last as "*:name". The variable "echo" itself would switch tracing
    // on.
    Builtins.all(commands).forEach((name, function) -> session.put("*:" + name, function));
    return session;
  }

  /** An interrupt may have closed Gogo's channels, so the variables move to a new session. */
  private void renew() {
    CommandSession old = gogo;
    CommandSession fresh = create();
    strings(old.get(".variables")).forEach(name -> fresh.put(name, old.get(name)));
    gogo = fresh;
    old.close();
  }

  private List<String> ownNames() {
    return Stream.concat(commands.keySet().stream(), Builtins.all(commands).keySet().stream())
        .sorted()
        .toList();
  }

  private List<String> names() {
    Stream<String> scoped =
        strings(gogo.get(".commands"))
            .flatMap(name -> Stream.of(name, name.substring(name.indexOf(':') + 1)));
    return Stream.concat(scoped, ownNames().stream()).distinct().sorted().toList();
  }

  private static Stream<String> strings(Object collection) {
    return ((Collection<?>) collection).stream().map(String::valueOf);
  }
}
