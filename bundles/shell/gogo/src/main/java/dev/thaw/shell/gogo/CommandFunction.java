package dev.thaw.shell.gogo;

import dev.thaw.shell.Command;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Process;
import org.jspecify.annotations.Nullable;

/** A command as a step of a Gogo line, in a session of ours or anyone's. */
record CommandFunction(String name, Command command) implements Function {
  @Override
  public @Nullable Object execute(CommandSession session, List<Object> arguments) {
    Process process = Process.Utils.current();
    Line line = Line.of(session);
    Console console =
        new Console(
            process.in(),
            new Results(process),
            process.err(),
            line.console().outIsTerminal() && process.isTty(1),
            line.console().errIsTerminal() && process.isTty(2),
            session.currentDir());
    List<String> words = arguments.stream().map(String::valueOf).toList();
    process.error(line.step(() -> CommandRunner.run(name, command, words, console)));
    return null;
  }

  /** Gogo's output hides its failures. This brings them back, so a command stops at the first. */
  private static final class Results extends OutputStream {
    private final PrintStream out;
    private final boolean redirected;

    Results(Process process) {
      out = process.out();
      redirected = !process.isTty(1);
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
      if (out.checkError()) {
        // The session reports a failure of its own console, whose reason it knows.
        throw redirected
            ? new IOException("Cannot write the results to the file or pipe that they are sent to.")
            : new ClosedChannelException();
      }
    }
  }
}
