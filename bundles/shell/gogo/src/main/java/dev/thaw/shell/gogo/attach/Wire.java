package dev.thaw.shell.gogo.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** Messages over a socket: a kind, a length, and that many bytes. Any thread may send. */
final class Wire implements AutoCloseable {
  private static final int LONGEST_MESSAGE = 16 << 20;
  private static final int LONGEST_OUTPUT = 64 << 10;

  enum Kind {
    /** The client's first message: whether each of its outputs is a terminal, then its folder. */
    HELLO,
    EXECUTE,
    INTERRUPT,
    COMPLETE,
    OUT,
    ERR,
    /** Ends an {@code EXECUTE} with its exit code, or a {@code COMPLETE} with a word a line. */
    ANSWER
  }

  @SuppressWarnings("ArrayRecordComponent") // Handed to one receiver, and never compared.
  record Message(Kind kind, byte[] bytes) {
    String text() {
      return new String(bytes, UTF_8);
    }
  }

  private final SocketChannel channel;
  private final DataInputStream in;

  /** An interrupt of a thread that is writing would close the channel, so only this one writes. */
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("thaw-wire").factory());

  Wire(SocketChannel channel) {
    this.channel = channel;
    in = new DataInputStream(Channels.newInputStream(channel));
  }

  Message receive() throws IOException {
    int kind = in.readUnsignedByte();
    int length = in.readInt();
    if (kind >= Kind.values().length || length < 0 || length > LONGEST_MESSAGE) {
      throw new IOException("the other end is not a Thaw shell");
    }
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return new Message(Kind.values()[kind], bytes);
  }

  void send(Kind kind, String text) throws IOException {
    send(kind, text.getBytes(UTF_8));
  }

  /** A stream whose bytes arrive as messages of one kind. */
  OutputStream stream(Kind kind) {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        send(kind, new byte[] {(byte) b});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        int end = offset + length;
        for (int start = offset; start < end; start += LONGEST_OUTPUT) {
          send(kind, Arrays.copyOfRange(bytes, start, Math.min(end, start + LONGEST_OUTPUT)));
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    writer.shutdown();
    channel.close();
  }

  @SuppressWarnings("EnumOrdinal") // Both ends are this class.
  private void send(Kind kind, byte[] bytes) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(1 + Integer.BYTES + bytes.length);
    frame.put((byte) kind.ordinal()).putInt(bytes.length).put(bytes).flip();
    try {
      CompletableFuture.runAsync(() -> write(frame), writer).join();
    } catch (CompletionException | RejectedExecutionException e) {
      throw new IOException("the connection is closed", e);
    }
  }

  private void write(ByteBuffer frame) {
    try {
      while (frame.hasRemaining()) {
        channel.write(frame);
      }
    } catch (IOException e) {
      throw new CompletionException(e);
    }
  }
}
