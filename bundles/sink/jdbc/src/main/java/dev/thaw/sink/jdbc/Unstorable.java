package dev.thaw.sink.jdbc;

/** A value that its column would change or refuse. The message ends a sentence about the value. */
final class Unstorable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Unstorable(String reason) {
    super(reason, null, false, false);
  }

  /** Both databases keep text in UTF-8, which would turn half a pair into a question mark. */
  static String requireUnicode(String text) {
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
        throw new Unstorable("holds half of a surrogate pair, which is not Unicode text.");
      }
      i += Character.charCount(c);
    }
    return text;
  }
}
