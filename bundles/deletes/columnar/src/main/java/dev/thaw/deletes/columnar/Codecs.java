package dev.thaw.deletes.columnar;

import com.github.luben.zstd.ZstdDecompressCtx;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Decompresses pages from array to array, without the streams of Hadoop's codecs. */
final class Codecs implements AutoCloseable {
  private @Nullable ZstdDecompressCtx zstd;

  /** The {@code size} bytes that {@code stored} stands for, at the start of the array returned. */
  byte[] decompress(CompressionCodecName codec, Span stored, int size, Buffer buffer)
      throws IOException {
    byte[] in = stored.array();
    int from = stored.from();
    int length = stored.length();
    byte[] out = buffer.atLeast(size);
    if (size > 0 && size != decompress(codec, in, from, length, out, size)) {
      throw new IOException("a page does not have the size in its header, so it is corrupt");
    }
    return out;
  }

  private int decompress(
      CompressionCodecName codec, byte[] in, int from, int length, byte[] out, int size)
      throws IOException {
    return switch (codec) {
      case ZSTD -> zstd().decompressByteArray(out, 0, size, in, from, length);
      // Snappy writes as much as its input says, whatever room there is.
      case SNAPPY ->
          Snappy.uncompressedLength(in, from, length) == size
              ? Snappy.uncompress(in, from, length, out, 0)
              : -1;
      case LZ4_RAW -> new Lz4Decompressor().decompress(in, from, length, out, 0, size);
      case LZ4 -> hadoopLz4(new Span(in, from, length), out, size);
      case GZIP -> {
        try (InputStream gzip = new GZIPInputStream(new ByteArrayInputStream(in, from, length))) {
          yield gzip.readNBytes(out, 0, size);
        }
      }
      case UNCOMPRESSED -> {
        System.arraycopy(in, from, out, 0, Math.min(length, size));
        yield length;
      }
      default -> throw new IOException("Thaw has no decoder for its compression, " + codec);
    };
  }

  /** Hadoop's framing: a block's size, then its compressed parts, each led by its length. */
  private static int hadoopLz4(Span stored, byte[] out, int size) {
    ByteBuffer in = ByteBuffer.wrap(stored.array(), stored.from(), stored.length());
    int done = 0;
    while (done < size) {
      for (int blockEnd = done + in.getInt(); done < blockEnd; ) {
        int length = in.getInt();
        done +=
            new Lz4Decompressor()
                .decompress(stored.array(), in.position(), length, out, done, size - done);
        in.position(in.position() + length);
      }
    }
    return done;
  }

  private ZstdDecompressCtx zstd() {
    if (zstd == null) {
      zstd = new ZstdDecompressCtx();
    }
    return zstd;
  }

  @Override
  public void close() {
    if (zstd != null) {
      zstd.close();
    }
  }
}
