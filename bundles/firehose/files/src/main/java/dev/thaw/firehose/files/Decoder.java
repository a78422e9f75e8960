package dev.thaw.firehose.files;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/**
 * Strict decoding. The JDK copies ASCII with vector instructions, but in UTF-8 only up to the first
 * other byte of a call, so one accent would slow a whole window. Here the two take turns.
 */
final class Decoder {
  private static final int BYTES_IN_A_TURN = 32;

  private final CharsetDecoder decoder;
  private final CharsetDecoder ascii = US_ASCII.newDecoder();

  Decoder(Charset charset) {
    decoder = charset.newDecoder();
  }

  CharBuffer roomFor(int bytes) {
    return CharBuffer.allocate((int) Math.ceil(bytes * (double) decoder.maxCharsPerByte()));
  }

  /** False if it stops at bytes that are not valid. Half a character is not, if it is the last. */
  boolean decode(ByteBuffer in, CharBuffer out, boolean last) {
    decoder.reset();
    int end = in.limit();
    boolean valid = true;
    while (valid
        && decoder.charset().equals(UTF_8)
        && ascii.decode(in, out, false).isError()
        && in.remaining() > BYTES_IN_A_TURN) {
      valid = !decoder.decode(in.limit(in.position() + BYTES_IN_A_TURN), out, false).isError();
      in.limit(end);
    }
    return !decoder.decode(in, out, last).isError();
  }
}
