package dev.thaw.shell.gogo.attach;

import dev.thaw.base.ThawException;
import dev.thaw.shell.Console;
import dev.thaw.shell.gogo.Session;
import dev.thaw.shell.gogo.attach.Wire.Kind;
import dev.thaw.shell.gogo.attach.Wire.Message;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** The client's end of a session in another process. */
public final class RemoteSession implements Session {
  private final Path socket;
  private final Wire wire;
  private final Console console;

  private RemoteSession(Path socket, Wire wire, Console console) {
    this.socket = socket;
    this.wire = wire;
    this.console = console;
  }

  public static Session open(Path socket, Console console) {
    try {
      Wire wire = new Wire(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
      wire.send(
          Kind.HELLO,
          console.outIsTerminal() + " " + console.errIsTerminal() + " " + console.directory());
      return new RemoteSession(socket, wire, console);
    } catch (IOException e) {
      throw new ThawException(
          "Cannot attach to %s: %s. Is the container running, and as this user?"
              .formatted(socket, ThawException.reason(e)),
          e);
    }
  }

  @Override
  public int execute(String line) throws IOException {
    return Integer.parseInt(ask(Kind.EXECUTE, line));
  }

  @Override
  public void interrupt() {
    try {
      wire.send(Kind.INTERRUPT, "");
    } catch (IOException _) {
      // The line has ended with its connection, and execute says so.
    }
  }

  @Override
  public List<String> completions(String command) throws IOException {
    return ask(Kind.COMPLETE, command).lines().toList();
  }

  @Override
  public void close() throws IOException {
    wire.close();
  }

  /** Reads on another thread, because an interrupt of a reading thread would close the socket. */
  private String ask(Kind kind, String text) throws IOException {
    try {
      wire.send(kind, text);
    } catch (IOException e) {
      throw lost(e);
    }
    FutureTask<String> answer = new FutureTask<>(this::showUntilAnswer);
    Thread.ofPlatform().daemon().name("thaw-attach").start(answer);
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return answer.get();
        } catch (InterruptedException _) {
          interrupted = true;
          interrupt();
        }
      }
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private String showUntilAnswer() throws IOException {
    while (true) {
      Message message = receive();
      if (message.kind() == Kind.ANSWER) {
        return message.text();
      }
      OutputStream stream = message.kind() == Kind.OUT ? console.out() : console.err();
      stream.write(message.bytes());
      stream.flush();
    }
  }

  private Message receive() {
    try {
      return wire.receive();
    } catch (IOException e) {
      throw lost(e);
    }
  }

  private ThawException lost(IOException cause) {
    return new ThawException("The container at " + socket + " has closed the connection.", cause);
  }
}
