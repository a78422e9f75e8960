package dev.thaw.deletes;

import dev.thaw.base.ThawException;
import java.io.FileNotFoundException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericDataUtil;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * What it takes to read a table's files, as the table's schemas and specs stood when it was made.
 * It remembers the delete files that were loaded, so use one for all the data files of a job, and
 * close it after. Thread-safe.
 */
public final class TableFiles implements AutoCloseable {
  private static final long SMALL_FILE_BYTES = 1 << 20;

  private final Object identity = new Object();
  private final FileIO io;
  private final List<Schema> newestFirst = new ArrayList<>();
  private final Map<Integer, PartitionSpec> specs;
  private final Optional<NameMapping> nameMapping;
  private final PositionDeletes positionDeletes;
  private final EqualityDeletes equalityDeletes;
  private final SharedLoads loads;

  /** A table's files, with a quarter of the heap for its deletes. */
  public TableFiles(Table table) {
    this(table, MemoryBudget.ofHeap());
  }

  public TableFiles(Table table, MemoryBudget budget) {
    io = table.io();
    newestFirst.addAll(table.schemas().values());
    newestFirst.sort(Comparator.comparingInt(Schema::schemaId).reversed());
    newestFirst.addFirst(table.schema());
    specs = table.specs();
    nameMapping =
        Optional.ofNullable(table.properties().get(TableProperties.DEFAULT_NAME_MAPPING))
            .map(NameMappingParser::fromJson);
    positionDeletes = new PositionDeletes(this);
    equalityDeletes = new EqualityDeletes(this, budget);
    loads = new SharedLoads(budget);
  }

  /** Every position of a file. */
  public static RoaringBitmap allRows(ContentFile<?> file) {
    if (file.recordCount() < 0 || file.recordCount() >= Integer.MAX_VALUE) {
      throw new ThawException(
          "Cannot read %s: its manifest gives it %d rows, and the limit is 2,147,483,646."
              .formatted(file.location(), file.recordCount()));
    }
    return RoaringBitmap.bitmapOfRange(0, file.recordCount());
  }

  /** Whether a file's manifest shows that opening it to find its row groups is of no use. */
  public static boolean isOneRowGroup(ContentFile<?> file) {
    return file.splitOffsets() == null
        ? file.fileSizeInBytes() < SMALL_FILE_BYTES
        : file.splitOffsets().size() <= 1;
  }

  /** The error for a file that is missing or damaged. */
  public static ThawException unreadable(ContentFile<?> file, Throwable cause) {
    return unreadable(
        file instanceof DataFile ? "data file" : "delete file", file.location(), cause);
  }

  /** The same for a file of any {@code kind}, such as "manifest". */
  public static ThawException unreadable(String kind, String location, Throwable cause) {
    String what = "Cannot read the " + kind + " " + location;
    for (Throwable t = cause; t != null; t = t.getCause()) {
      if (t instanceof NotFoundException
          || t instanceof NoSuchFileException
          || (t instanceof FileNotFoundException && ThawException.reason(t).contains("No such"))) {
        return new ThawException(what + ": it does not exist.", cause);
      }
    }
    return new ThawException(what + ": " + ThawException.reason(cause), cause);
  }

  /** Stands for this object in a provider's cache without keeping it alive. */
  public Object identity() {
    return identity;
  }

  public FileIO io() {
    return io;
  }

  public InputFile input(ContentFile<?> file) {
    return file instanceof DataFile data
        ? io.newInputFile(data)
        : io.newInputFile((DeleteFile) file);
  }

  /** Whether a file is behind a network, where a request costs more than its bytes. */
  public boolean isRemote(String recordedLocation) {
    String location = io.newInputFile(recordedLocation).location();
    return location.contains("://") && !location.startsWith("file:");
  }

  public Optional<NameMapping> nameMapping() {
    return nameMapping;
  }

  /** These fields in their newest form, whether or not the table has dropped them since. */
  public Schema fields(Collection<Integer> ids) {
    return Schemas.select(newestFirst, ids);
  }

  /** The values that a data file's identity partitions give to columns, by field id. */
  public Map<Integer, @Nullable Object> constants(ContentFile<?> file) {
    Map<Integer, @Nullable Object> constants = new HashMap<>();
    PartitionSpec spec = specs.get(file.specId());
    for (int i = 0; file instanceof DataFile && spec != null && i < spec.fields().size(); i++) {
      PartitionField field = spec.fields().get(i);
      Type type = spec.schema().findType(field.sourceId());
      if (field.transform().isIdentity() && type != null) {
        Object value = file.partition().get(i, Object.class);
        constants.put(field.sourceId(), GenericDataUtil.internalToGeneric(type, value));
      }
    }
    return constants;
  }

  public PositionDeletes positionDeletes() {
    return positionDeletes;
  }

  public EqualityDeletes equalityDeletes() {
    return equalityDeletes;
  }

  SharedLoads loads() {
    return loads;
  }

  @Override
  public void close() {
    equalityDeletes.close();
    loads.close();
  }
}
