package dev.thaw.shell.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.ThawException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keys as they were typed. */
interface KeyLines {
  /** A key, and the words that put an error in its place, such as "Line 3: ". */
  record Line(String text, String place) {}

  /** The next key, or null after the last. */
  @Nullable Line next() throws IOException;

  static KeyLines of(List<String> keys) {
    Iterator<String> rest = keys.iterator();
    return () -> rest.hasNext() ? new Line(rest.next(), "") : null;
  }

  static KeyLines read(InputStream in) {
    return new Stream(new BufferedInputStream(in));
  }

  /** UTF-8 lines, less any byte order mark, carriage returns and empty lines. */
  final class Stream implements KeyLines {
    private static final int LONGEST_LINE = 1 << 20;

    private final InputStream in;
    private long number;
    private boolean ended;

    private Stream(InputStream in) {
      this.in = in;
    }

    @Override
    public @Nullable Line next() throws IOException {
      while (!ended) {
        String place = "Line " + ++number + ": ";
        String text = line(place);
        int start = number == 1 && text.startsWith("\uFEFF") ? 1 : 0;
        int end = text.length() - (text.endsWith("\r") ? 1 : 0);
        if (start < end) {
          return new Line(text.substring(start, end), place);
        }
      }
      return null;
    }

    private String line(String place) throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      int next = in.read();
      for (; next >= 0 && next != '\n'; next = in.read()) {
        bytes.write(next);
        if (bytes.size() > LONGEST_LINE) {
          throw new ThawException(place + "It is longer than 1 MiB.");
        }
      }
      ended = next < 0;
      try {
        return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.toByteArray())).toString();
      } catch (CharacterCodingException e) {
        throw new ThawException(place + "It is not UTF-8 text.", e);
      }
    }
  }
}
