package dev.thaw.firehose.files;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file or a pipe, through a channel so that an interrupt ends a read. A file that is
 * cut or rewritten between two reads fails the second.
 */
final class RawInput extends InputStream {
  private final FileChannel channel;
  private final @Nullable FileInputStream pipe;
  private final Tail tail = new Tail();

  private RawInput(FileChannel channel, @Nullable FileInputStream pipe) {
    this.channel = channel;
    this.pipe = pipe;
  }

  static RawInput file(Path path) throws IOException {
    return new RawInput(FileChannel.open(path), null);
  }

  /** A named pipe or, for null, standard input. */
  static RawInput pipe(@Nullable Path path) throws IOException {
    FileInputStream in = path == null ? new StandardInput() : new FileInputStream(path.toFile());
    return new RawInput(in.getChannel(), in);
  }

  /** Whether a read would answer at once. */
  boolean isReady() throws IOException {
    return pipe == null || pipe.available() > 0;
  }

  byte[] lastBytes() {
    return tail.bytes();
  }

  /** Whether the bytes that were last read are still there. */
  boolean isIntact() throws IOException {
    return pipe != null || hasTailBefore(channel.position());
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    int count = channel.read(ByteBuffer.wrap(bytes, from, length));
    int added = Math.max(0, count);
    if (pipe == null && !hasTailBefore(channel.position() - added)) {
      throw new ChangedException();
    }
    tail.append(bytes, from, added);
    return count;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public long skip(long count) throws IOException {
    channel.position(channel.position() + count);
    tail.clear();
    return count;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private boolean hasTailBefore(long offset) throws IOException {
    byte[] expected = tail.bytes();
    ByteBuffer actual = ByteBuffer.allocate(expected.length);
    channel.read(actual, offset - expected.length);
    return !actual.hasRemaining() && Arrays.equals(expected, actual.array());
  }

  /** Stays open when its channel is closed or interrupted, since the process owns descriptor 0. */
  private static final class StandardInput extends FileInputStream {
    StandardInput() {
      super(FileDescriptor.in);
    }

    @Override
    public void close() {}
  }
}
