package dev.thaw.deletes.columnar;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.thaw.deletes.TableFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Binder;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.parquet.ParquetMetricsRowGroupFilter;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The end of a Parquet file: its schema with Iceberg's field ids, and its row groups. */
final class Footer {
  /** The footer's length and the magic. */
  private static final int TRAILER = 8;

  private static final int LOCAL_TAIL = 16 << 10;
  private static final int REMOTE_TAIL = 128 << 10;
  private static final int PARSED_SIZE_FACTOR = 8;

  /** The last bytes of the file, which often hold its page index, and all of a small file. */
  final byte[] tail;

  final long tailStart;
  final MessageType schema;
  final List<BlockMetaData> groups;
  private final int length;

  Footer(TableFiles table, ContentFile<?> file) throws IOException {
    InputFile input = table.input(file);
    long size = input.getLength();
    byte[] end = readEnd(input, size, table.isRemote(file.location()) ? REMOTE_TAIL : LOCAL_TAIL);
    length = footerLength(end, size);
    tail = length + TRAILER <= end.length ? end : readEnd(input, size, length + TRAILER);
    tailStart = size - tail.length;
    ParquetMetadata metadata =
        new ParquetMetadataConverter()
            .readParquetMetadata(
                new ByteArrayInputStream(tail, tail.length - TRAILER - length, length),
                ParquetMetadataConverter.NO_FILTER);
    MessageType written = metadata.getFileMetaData().getSchema();
    schema =
        ParquetSchemaUtil.hasIds(written)
            ? written
            : table
                .nameMapping()
                .map(mapping -> ParquetSchemaUtil.applyNameMapping(written, mapping))
                .orElseGet(() -> ParquetSchemaUtil.addFallbackIds(written));
    groups = metadata.getBlocks();
    long rows = groups.stream().mapToLong(BlockMetaData::getRowCount).sum();
    if (rows != file.recordCount()) {
      throw new IOException(
          "it has %d rows, and its manifest says %d".formatted(rows, file.recordCount()));
    }
  }

  private static byte[] readEnd(InputFile input, long size, int most) throws IOException {
    byte[] end = new byte[(int) Math.min(size, most)];
    IOUtil.readFully(input, size - end.length, end, 0, end.length);
    return end;
  }

  private static int footerLength(byte[] end, long size) throws IOException {
    String magic = end.length < TRAILER ? "" : new String(end, end.length - 4, 4, US_ASCII);
    if (magic.equals("PARE")) {
      throw new IOException("it is encrypted, which Thaw does not support");
    }
    int length =
        magic.equals("PAR1")
            ? ByteBuffer.wrap(end).order(ByteOrder.LITTLE_ENDIAN).getInt(end.length - TRAILER)
            : -1;
    if (length < 0 || length > size - TRAILER) {
      throw new IOException("it has no Parquet footer, so it is truncated or corrupt");
    }
    return length;
  }

  long bytes() {
    return tail.length + (long) PARSED_SIZE_FACTOR * length;
  }

  /** The top-level column with a field id, if it is there and holds one value for each row. */
  @Nullable PrimitiveType flat(int fieldId) {
    for (org.apache.parquet.schema.Type column : schema.getFields()) {
      if (column.getId() != null && column.getId().intValue() == fieldId) {
        return column.isPrimitive() && !column.isRepetition(PrimitiveType.Repetition.REPEATED)
            ? column.asPrimitiveType()
            : null;
      }
    }
    return null;
  }

  List<RoaringBitmap> rowGroups(Schema columns, Expression filter) {
    ParquetMetricsRowGroupFilter statistics =
        Binder.boundReferences(columns.asStruct(), List.of(filter), true).stream()
                .allMatch(id -> hasUsableStatistics(id, columns.findType(id)))
            ? new ParquetMetricsRowGroupFilter(columns, filter)
            : null;
    List<RoaringBitmap> kept = new ArrayList<>();
    long first = 0;
    for (BlockMetaData group : groups) {
      if (statistics == null || statistics.shouldRead(schema, group)) {
        kept.add(RoaringBitmap.bitmapOfRange(first, first + group.getRowCount()));
      }
      first += group.getRowCount();
    }
    return kept;
  }

  /**
   * Iceberg's filter takes a missing column for nulls, though it may have a default, and does not
   * convert units of time. Writers disagree on the order of UUIDs and on NaN.
   */
  private boolean hasUsableStatistics(int fieldId, Type type) {
    PrimitiveType stored = flat(fieldId);
    return stored != null
        && Conversion.between(stored, type) != null
        && switch (type.typeId()) {
          case UUID, FLOAT, DOUBLE -> false;
          default -> true;
        };
  }
}
