package dev.thaw.format;

/** Text as a terminal shows it. */
public final class Terminal {
  private Terminal() {}

  /** The text on one line, with escapes for whatever would steer a terminal or reorder the line. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (steers(c)) {
        safe.append(JsonBuffer.escape(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /** Controls; line and paragraph separators; embeddings, overrides and isolates of direction. */
  private static boolean steers(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** About how many cells printable text takes. */
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      width += c < 0x300 ? 1 : width(c);
      i += Character.charCount(c);
    }
    return width;
  }

  private static int width(int c) {
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(c)
            || Character.isEmojiPresentation(c)
            || (c >= 0x2e80 && c <= 0x33ff) // CJK punctuation and kana
            || (c >= 0xac00 && c <= 0xd7a3) // Hangul
            || (c >= 0xff01 && c <= 0xff60); // full-width forms
    return wide ? 2 : 1;
  }
}
