package dev.thaw.shell.gogo.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.shell.Console;
import dev.thaw.shell.gogo.Gogo;
import dev.thaw.shell.gogo.Session;
import dev.thaw.shell.gogo.attach.Wire.Kind;
import dev.thaw.shell.gogo.attach.Wire.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The container's end of one attached shell. A client that goes away interrupts its line. */
final class Attachment implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Attachment.class);

  private final Gogo gogo;
  private final Wire wire;

  Attachment(Gogo gogo, Wire wire) {
    this.gogo = gogo;
    this.wire = wire;
  }

  @Override
  public void run() {
    try (wire;
        Session session = gogo.open(console(wire.receive()));
        ExecutorService lines = Executors.newSingleThreadExecutor()) {
      try {
        serve(session, lines);
      } finally {
        lines.shutdownNow();
      }
    } catch (IOException e) {
      LOG.debug("An attached shell has gone", e);
    }
  }

  private void serve(Session session, ExecutorService lines) throws IOException {
    while (true) {
      Message message = wire.receive();
      switch (message.kind()) {
        case EXECUTE -> lines.execute(() -> execute(session, message.text()));
        case INTERRUPT -> session.interrupt();
        case COMPLETE ->
            wire.send(Kind.ANSWER, String.join("\n", session.completions(message.text())));
        default -> throw new IOException("A client sent " + message.kind());
      }
    }
  }

  private void execute(Session session, String line) {
    try {
      wire.send(Kind.ANSWER, Integer.toString(session.execute(line)));
    } catch (IOException e) {
      LOG.debug("An attached shell has gone in the middle of a line", e);
    }
  }

  private Console console(Message hello) throws IOException {
    String[] parts = hello.text().split(" ", 3);
    if (hello.kind() != Kind.HELLO || parts.length != 3) {
      throw new IOException("A client did not say hello");
    }
    return new Console(
        InputStream.nullInputStream(),
        wire.stream(Kind.OUT),
        new PrintStream(wire.stream(Kind.ERR), true, UTF_8),
        Boolean.parseBoolean(parts[0]),
        Boolean.parseBoolean(parts[1]),
        Path.of(parts[2]));
  }
}
