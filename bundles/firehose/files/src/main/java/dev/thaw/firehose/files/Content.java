package dev.thaw.firehose.files;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPInputStream;

/**
 * The bytes of an input after decompression, with what their first few announce.
 *
 * @param compression "gzip", "zstd", or empty
 * @param markLength the length of the byte order mark
 */
record Content(InputStream bytes, String compression, Charset charset, int markLength) {
  /** How many bytes it takes to tell. */
  static final int SIGNATURE = 4;

  private static final List<String> UNICODE =
      List.of("UTF-8", "UTF-32LE", "UTF-32BE", "UTF-16LE", "UTF-16BE");

  static Content of(RawInput raw, Charset unmarked) throws IOException {
    PushbackInputStream in = new Peekable(raw);
    String compression = compression(peek(in));
    if (!compression.isEmpty()) {
      in =
          new Peekable(
              compression.equals("gzip") ? new Gzip(in, raw) : new ZstdInputStreamNoFinalizer(in));
    }
    String start = peek(in);
    for (String name : UNICODE) {
      byte[] mark = "\uFEFF".getBytes(Charset.forName(name));
      if (start.startsWith(HexFormat.of().formatHex(mark))) {
        return new Content(in, compression, Charset.forName(name), mark.length);
      }
    }
    return new Content(in, compression, unmarked, 0);
  }

  /** A zstd file may open with a frame that is to be skipped. */
  private static String compression(String start) {
    return start.startsWith("1f8b") ? "gzip" : start.matches("28b52ffd|5.2a4d18") ? "zstd" : "";
  }

  private static String peek(PushbackInputStream in) throws IOException {
    byte[] start = in.readNBytes(SIGNATURE);
    in.unread(start);
    return HexFormat.of().formatHex(start);
  }

  /** Always claims to have more, or gzip would stop between two members from a slow pipe. */
  private static final class Peekable extends PushbackInputStream {
    Peekable(InputStream in) {
      super(in, SIGNATURE);
    }

    @Override
    public int available() {
      return 1;
    }
  }

  /** The JDK takes a cut or damaged header of a later member for the end of the stream. */
  private static final class Gzip extends GZIPInputStream {
    private final RawInput raw;

    Gzip(InputStream in, RawInput raw) throws IOException {
      super(in, 1 << 16);
      this.raw = raw;
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      int count = super.read(bytes, from, length);
      if (count < 0 && !endsWithTrailer()) {
        throw new EOFException("what follows its last whole gzip member is cut short or not gzip");
      }
      return count;
    }

    /** A member's last four bytes are its length. */
    private boolean endsWithTrailer() {
      ByteBuffer last = ByteBuffer.wrap(raw.lastBytes()).order(ByteOrder.LITTLE_ENDIAN);
      return last.getInt(last.limit() - Integer.BYTES) == (int) inf.getBytesWritten();
    }
  }
}
