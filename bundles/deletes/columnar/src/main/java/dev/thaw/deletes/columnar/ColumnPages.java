package dev.thaw.deletes.columnar;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The pages of one column chunk. Those without a wanted row are never decompressed. */
final class ColumnPages {
  private static final byte[] NO_LEVELS = {};
  private static final int SMALL_DICTIONARY = 64 << 10;

  private final ColumnChunkMetaData chunk;
  private final boolean repeated;
  private final Codecs codecs;
  private final ChunkBytes bytes;
  private final long start;
  private List<PageLocation> index = List.of();
  private int indexed;
  private long next;
  private int nextRow;
  private long valuesPassed;
  private @Nullable PageHeader dictionaryHeader;
  private @Nullable Span dictionaryBytes;

  ColumnPages(ColumnChunkMetaData chunk, boolean repeated, FileBytes file, Codecs codecs) {
    this.chunk = chunk;
    this.repeated = repeated;
    this.codecs = codecs;
    this.start = chunk.getStartingPos();
    this.bytes = new ChunkBytes(file, start + chunk.getTotalSize());
    this.next = start;
  }

  ColumnChunkMetaData chunk() {
    return chunk;
  }

  /** Lets it jump to pages, where it would else read every header on the way. */
  void useIndex(List<PageLocation> locations) {
    index = locations;
  }

  /** The bytes that reading these rows of the row group is going to take. */
  List<Fetch.Need> needs(RoaringBitmap rows) {
    if (index.isEmpty()) {
      return List.of(new Fetch.Need(bytes, start, start + chunk.getTotalSize()));
    }
    List<Fetch.Need> needs = new ArrayList<>();
    if (index.getFirst().offset - start <= SMALL_DICTIONARY) {
      needs.add(new Fetch.Need(bytes, start, index.getFirst().offset));
    }
    for (int i = 0; i < index.size(); i++) {
      PageLocation page = index.get(i);
      long end = i + 1 < index.size() ? index.get(i + 1).first_row_index : Integer.MAX_VALUE;
      if (rows.intersects(page.first_row_index, end)) {
        needs.add(new Fetch.Need(bytes, page.offset, page.offset + page.compressed_page_size));
      }
    }
    return needs;
  }

  /** The next page that is not known to end before {@code row}, or null if there is none. */
  @Nullable Page next(int row, Buffer into) throws IOException {
    if (!index.isEmpty()) {
      return nextIndexed(row, into);
    }
    while (valuesPassed < chunk.getValueCount()) {
      bytes.seek(next);
      PageHeader header = Util.readPageHeader(bytes);
      next = bytes.position() + header.compressed_page_size;
      if (header.type == PageType.DICTIONARY_PAGE) {
        keepDictionary(header);
      } else if (header.type != PageType.INDEX_PAGE) {
        int firstRow = nextRow;
        valuesPassed += Page.valueCount(header);
        nextRow += Page.valueCount(header);
        // Only decoding it tells how many rows a page of lists holds.
        if (repeated || row < nextRow) {
          return decompress(header, body(header), into, repeated ? -1 : firstRow);
        }
      }
    }
    return null;
  }

  private @Nullable Page nextIndexed(int row, Buffer into) throws IOException {
    if (indexed == 0 && index.getFirst().offset - start <= SMALL_DICTIONARY) {
      findDictionary();
    }
    while (indexed + 1 < index.size() && index.get(indexed + 1).first_row_index <= row) {
      indexed++;
    }
    if (indexed == index.size()) {
      return null;
    }
    PageLocation location = index.get(indexed++);
    bytes.seek(location.offset);
    PageHeader header = Util.readPageHeader(bytes);
    return decompress(header, body(header), into, (int) location.first_row_index);
  }

  /** The chunk's dictionary, or null if it has none. */
  @Nullable Page dictionary() throws IOException {
    findDictionary();
    return dictionaryHeader == null || dictionaryBytes == null
        ? null
        : decompress(dictionaryHeader, dictionaryBytes, new Buffer(), -1);
  }

  private void findDictionary() throws IOException {
    if (dictionaryHeader == null && (index.isEmpty() || index.getFirst().offset > start)) {
      bytes.seek(start);
      PageHeader header = Util.readPageHeader(bytes);
      if (header.type == PageType.DICTIONARY_PAGE) {
        keepDictionary(header);
      }
    }
  }

  /**
   * Kept as it is stored: the wanted pages may all be past the point where the writer gave it up.
   */
  private void keepDictionary(PageHeader header) throws IOException {
    if (dictionaryHeader == null) {
      Span body = body(header);
      dictionaryBytes = new Span(body.copy(body.length()), 0, body.length());
      dictionaryHeader = header;
    }
  }

  private Span body(PageHeader header) throws IOException {
    Span body = bytes.take(header.compressed_page_size);
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(body.array(), body.from(), body.length());
      if ((int) crc.getValue() != header.crc) {
        throw new IOException(
            "a page of column " + chunk.getPath().toDotString() + " fails its checksum");
      }
    }
    return body;
  }

  private Page decompress(PageHeader header, Span body, Buffer into, int firstRow)
      throws IOException {
    byte[] levels = NO_LEVELS;
    CompressionCodecName codec = chunk.getCodec();
    if (header.isSetData_page_header_v2()) {
      DataPageHeaderV2 v2 = Page.v2(header);
      levels = body.copy(v2.repetition_levels_byte_length + v2.definition_levels_byte_length);
      codec = v2.is_compressed ? codec : CompressionCodecName.UNCOMPRESSED;
    }
    int size = header.uncompressed_page_size - levels.length;
    return new Page(
        header,
        levels,
        codecs.decompress(codec, body.after(levels.length), size, into),
        size,
        firstRow);
  }
}
