package dev.thaw.shell.gogo.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.Console;
import dev.thaw.shell.UserFiles;
import dev.thaw.shell.gogo.Gogo;
import dev.thaw.shell.gogo.Session;
import dev.thaw.shell.gogo.attach.RemoteSession;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code thaw shell}. */
@Component
@CommandName("shell")
public final class ShellCommand implements Command {
  private final Gogo gogo;

  @Activate
  public ShellCommand(@Reference Gogo gogo) {
    this.gogo = gogo;
  }

  @Override
  public Call newCall() {
    return new Shell();
  }

  @CommandLine.Command(
      description = {
        "Opens a Gogo shell, in a container of its own or one that is running.",
        "If standard input is not a terminal, runs it as a script and exits with the code of the"
            + " first line that failed."
      },
      footer = "%nExample:%n  thaw shell --attach -c thaw:status")
  private final class Shell implements Call {
    @Option(
        names = "--attach",
        arity = "0..1",
        paramLabel = "PLACE",
        description =
            "Use a running container, given by its socket or its Karaf folder. By default, the"
                + " one that thaw serve started.")
    @Nullable String attach;

    @Option(
        names = {"-c", "--command"},
        paramLabel = "LINE",
        description = "Run this and exit.")
    @Nullable String line;

    @Option(
        names = {"-e", "--stop-on-error"},
        description = "End a script at its first failure.")
    boolean stopOnError;

    @Override
    public int run(Console console) throws Exception {
      try (Session session =
          attach == null
              ? gogo.open(console)
              : RemoteSession.open(socket(attach, console), console)) {
        if (line != null) {
          return new Script(session, console, stopOnError).run(new StringReader(line));
        }
        return System.getProperty("thaw.terminals", "").startsWith("0")
            ? Prompt.run(session)
            : new Script(session, console, stopOnError)
                .run(new InputStreamReader(console.in(), UTF_8));
      }
    }
  }

  private static Path socket(String place, Console console) {
    if (place.isEmpty()) {
      return UserFiles.socket();
    }
    Path path = console.directory().resolve(place);
    return Files.isDirectory(path) ? path.resolve("data/thaw.sock") : path;
  }
}
