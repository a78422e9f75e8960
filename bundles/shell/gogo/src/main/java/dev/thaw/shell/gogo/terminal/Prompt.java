package dev.thaw.shell.gogo.terminal;

import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.UserFiles;
import dev.thaw.shell.gogo.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jline.builtins.Completers.FileNameCompleter;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** A session at a terminal, with line editing, history and completion. Ctrl-C ends one line. */
final class Prompt {
  /** Lines that may hold a secret stay out of the history file. */
  private static final String FORGOTTEN = "*assword*:*ASSWORD*:*ecret*:*oken*:*credential*:*//*@*";

  private final Session session;
  private final LineReader reader;

  private Prompt(Session session, Terminal terminal) {
    this.session = session;
    reader =
        LineReaderBuilder.builder()
            .terminal(terminal)
            .completer(this::complete)
            .variable(LineReader.HISTORY_FILE, UserFiles.history())
            .variable(LineReader.HISTORY_IGNORE, FORGOTTEN)
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.INSERT_TAB, false)
            .build();
  }

  /** JLine takes an interrupt for Ctrl-C, so it gets a thread of its own and SIGTERM ends this. */
  static int run(Session session) throws IOException, InterruptedException, ExecutionException {
    try (Terminal terminal =
        TerminalBuilder.builder()
            .classLoader(Terminal.class.getClassLoader())
            .system(true)
            .dumb(true)
            .graphemeCluster(false)
            .build()) {
      terminal.handle(Terminal.Signal.INT, _ -> session.interrupt());
      terminal.writer().println("Type help for the commands, Tab to complete, exit to leave.");
      FutureTask<Integer> loop = new FutureTask<>(new Prompt(session, terminal)::loop);
      Thread.ofPlatform().daemon().name("thaw-prompt").start(loop);
      try {
        return loop.get();
      } finally {
        session.interrupt();
      }
    }
  }

  private int loop() throws IOException {
    String unfinished = "";
    while (true) {
      try {
        String text = unfinished + reader.readLine(unfinished.isEmpty() ? "thaw> " : "    > ");
        if (Script.isExit(text)) {
          return CommandRunner.SUCCESS;
        }
        unfinished = session.execute(text) == Session.UNFINISHED ? text + "\n" : "";
      } catch (UserInterruptException _) {
        unfinished = "";
      } catch (EndOfFileException _) {
        return CommandRunner.SUCCESS;
      }
    }
  }

  private void complete(LineReader lines, ParsedLine line, List<Candidate> candidates) {
    if (line.wordIndex() > 0 && !line.word().startsWith("-")) {
      new FileNameCompleter().complete(lines, line, candidates);
      return;
    }
    try {
      String command = line.wordIndex() == 0 ? "" : line.words().getFirst();
      session.completions(command).forEach(word -> candidates.add(new Candidate(word)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
