package dev.thaw.firehose.files;

import dev.thaw.firehose.Place;
import java.nio.CharBuffer;
import java.util.Arrays;

/** A stretch of a file that starts between two records, with its lines, counted from 0. */
final class Text {
  /** What follows the text. */
  enum Next {
    /** Nothing. */
    END,
    /** More, now or as soon as a pipe has it. */
    MORE,
    /** Nothing for now: a followed file ends here. */
    IDLE,
    /** Nothing that can be read. */
    FAILURE
  }

  final char[] chars;
  final int length;
  final Next next;

  private final String source;
  private final long firstLine;
  private int[] starts = new int[256];
  private int ended;

  Text(char[] chars, int count, Next next, String source, long firstLine) {
    this.chars = chars;
    // A CR may be half of a line's end.
    boolean halfEnd =
        count > 0 && chars[count - 1] == '\r' && (next == Next.MORE || next == Next.IDLE);
    this.length = halfEnd ? count - 1 : count;
    this.next = next;
    this.source = source;
    this.firstLine = firstLine;
    findLines();
  }

  boolean isLast() {
    return next == Next.END;
  }

  /** The number of lines that are known to be whole. */
  int lines() {
    return isLast() && starts[ended] < length ? ended + 1 : ended;
  }

  /** Where a line starts; past the last one, where the text ends. */
  int start(int line) {
    return line <= ended ? starts[line] : length;
  }

  int lineAt(int index) {
    int found = Arrays.binarySearch(starts, 0, ended + 1, index);
    return found >= 0 ? found : -found - 2;
  }

  Place place(int index) {
    return new Place(source, "line", firstLine + lineAt(index));
  }

  /** The characters in a range, less a line's end. */
  String slice(int from, int to) {
    int end = to;
    while (end > from && isLineEnd(chars[end - 1])) {
      end--;
    }
    return new String(chars, from, end - from);
  }

  boolean isBlank(int from, int to) {
    int at = from;
    while (at < to && chars[at] <= ' ') {
      at++;
    }
    return at == to;
  }

  CharSequence view() {
    return CharBuffer.wrap(chars, 0, length);
  }

  static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }

  /** Whether the character at an index is the last of an LF, a CRLF or a CR. */
  static boolean endsLine(char[] chars, int at, int limit) {
    char c = chars[at];
    return c <= '\r' && (c == '\n' || (c == '\r' && (at + 1 == limit || chars[at + 1] != '\n')));
  }

  private void findLines() {
    for (int at = nextControl(0); at < length; at = nextControl(at + 1)) {
      if (endsLine(chars, at, length)) {
        if (++ended == starts.length) {
          starts = Arrays.copyOf(starts, 2 * ended);
        }
        starts[ended] = at + 1;
      }
    }
  }

  /** A loop of its own, which the JIT compiler unrolls. */
  private int nextControl(int from) {
    for (int at = from; at < length; at++) {
      if (chars[at] <= '\r') {
        return at;
      }
    }
    return length;
  }
}
