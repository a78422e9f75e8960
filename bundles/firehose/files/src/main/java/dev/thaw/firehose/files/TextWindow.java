package dev.thaw.firehose.files;

import dev.thaw.firehose.files.Mark.Progress;
import dev.thaw.firehose.files.Text.Next;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.MalformedInputException;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The unconsumed start of an input, as text, at a known byte and line. It doubles while a record
 * does not fit, up to the largest that is allowed.
 */
final class TextWindow implements Closeable {
  private static final int USUAL_SIZE = 1 << 18;
  private static final int LONGEST_LINE_END = 2;
  private static final long PIPE_REFILL_NANOS = 2_000_000;

  private final RawInput raw;
  private final Content content;
  private final Decoder decoder;
  private final int largest;
  private final Digest digest = new Digest();
  private byte[] bytes = {};
  private int held;
  private int decodedBytes;
  private int decodedChars;
  private long line;
  private boolean atEnd;
  private @Nullable IOException failure;

  private TextWindow(RawInput raw, FileOptions options, Progress from) throws IOException {
    this.raw = raw;
    this.content = Content.of(raw, options.charset());
    this.decoder = new Decoder(content.charset());
    this.largest = options.limits().recordSize() + LONGEST_LINE_END;
    this.line = from.line();
  }

  /** Takes over an input and moves to a place, where the input must have what it had before. */
  static TextWindow open(RawInput raw, FileOptions options, Progress from) throws IOException {
    Closeable owner = raw;
    try {
      TextWindow window = new TextWindow(raw, options, from);
      owner = window;
      window.moveTo(from);
      return window;
    } catch (IOException | RuntimeException e) {
      owner.close();
      throw e;
    }
  }

  Content content() {
    return content;
  }

  Progress progress(FileFormat format, String state) {
    return new Progress(digest.length(), digest.value(), line, format, state);
  }

  /** The start of what has been consumed. */
  byte[] firstBytes() {
    return digest.firstBytes();
  }

  boolean isIntact() throws IOException {
    return raw.isIntact();
  }

  int heldBytes() {
    return held;
  }

  /** Why the latest text is followed by nothing that can be read, unless for its size. */
  @Nullable IOException failure() {
    return failure;
  }

  /** Adds what the input has ready, waiting only for the first of it. */
  void fill() {
    int size = Math.min(largest, Math.max(USUAL_SIZE, 2 * held));
    if (size != bytes.length) {
      bytes = Arrays.copyOf(bytes, size);
    }
    try {
      do {
        int count = content.bytes().read(bytes, held, size - held);
        atEnd = count < 0;
        held += Math.max(0, count);
      } while (!atEnd && held < size && isReady());
    } catch (IOException e) {
      failure = e;
    }
  }

  /** What is held. {@code mayGrow}: whether the input's end is only its end for now. */
  Text text(String source, boolean mayGrow) {
    boolean last = atEnd && !(mayGrow && content.compression().isEmpty());
    ByteBuffer in = ByteBuffer.wrap(bytes, 0, held);
    CharBuffer out = decoder.roomFor(held);
    if (!decoder.decode(in, out, last)) {
      failure = new MalformedInputException(in.position());
    }
    decodedBytes = in.position();
    decodedChars = out.position();
    Next next = last ? Next.END : atEnd ? Next.IDLE : Next.MORE;
    return new Text(out.array(), decodedChars, failure == null ? next : Next.FAILURE, source, line);
  }

  /** Whether the window can grow no more. */
  boolean isFull() {
    return held == largest;
  }

  /** Moves past the first characters of the latest text. */
  void consume(Text text, int chars) {
    int count =
        chars == 0 || decodedBytes == decodedChars ? chars : decodedBytes - bytesAfter(text, chars);
    digest.update(bytes, count);
    System.arraycopy(bytes, count, bytes, 0, held - count);
    held -= count;
    line += text.lineAt(chars);
  }

  @Override
  public void close() throws IOException {
    content.bytes().close();
  }

  private void moveTo(Progress from) throws IOException {
    try {
      digest.advance(content.bytes(), Math.max(from.offset(), content.markLength()));
    } catch (EOFException _) {
      throw new ChangedException();
    }
    if (from.offset() > 0 && digest.value() != from.checksum()) {
      throw new ChangedException();
    }
  }

  /** A pipe holds little, and parsing a huge record anew for each pipeful would take too long. */
  private boolean isReady() throws IOException {
    if (held > USUAL_SIZE && !raw.isReady()) {
      LockSupport.parkNanos(PIPE_REFILL_NANOS);
    }
    return raw.isReady();
  }

  /** The space cancels any byte order mark that the encoder would add. */
  private int bytesAfter(Text text, int chars) {
    String rest = new String(text.chars, chars, decodedChars - chars);
    return (" " + rest).getBytes(content.charset()).length - " ".getBytes(content.charset()).length;
  }
}
