package dev.thaw.shell.verify;

import dev.thaw.base.ThawException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.DeleteFilter;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.data.GenericDataUtil;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.PartitionUtil;
import org.apache.iceberg.util.StructLikeSet;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64Bitmap;

/**
 * The live rows of one data file. Unlike {@code IcebergGenerics} it honours name mappings, finds
 * key columns that were dropped, and takes equality deletes in portions that fit in memory.
 *
 * @param keyLimit the most keys to hold at a time
 */
record FileScan(Table table, FileScanTask task, List<DeleteFile> deletes, long keyLimit) {
  interface Visitor {
    void visit(Record row) throws IOException;
  }

  void read(Schema schema, Visitor visitor) {
    try {
      Roaring64Bitmap keyed = deletedByKey();
      PositionDeleteIndex positions =
          new Filter(deletes(FileContent.POSITION_DELETES), schema, null).deletedRowPositions();
      long position = 0;
      try (CloseableIterable<Record> rows = rows(schema)) {
        for (Record row : rows) {
          if (!keyed.contains(position) && (positions == null || !positions.isDeleted(position))) {
            visitor.visit(row);
          }
          position++;
        }
      }
    } catch (IOException | RuntimeException e) {
      String others = deletes.isEmpty() ? "" : " and its deletes";
      throw ThawException.because("Cannot scan " + task.file().location() + others, e);
    }
  }

  private Roaring64Bitmap deletedByKey() throws IOException {
    Roaring64Bitmap deleted = new Roaring64Bitmap();
    Map<Set<Integer>, List<DeleteFile>> byColumns =
        deletes(FileContent.EQUALITY_DELETES).stream()
            .collect(Collectors.groupingBy(file -> Set.copyOf(file.equalityFieldIds())));
    for (Map.Entry<Set<Integer>, List<DeleteFile>> group : byColumns.entrySet()) {
      Schema key = keySchema(group.getKey());
      Iterable<CloseableIterable<Record>> files =
          () -> group.getValue().stream().map(file -> open(file).project(key).build()).iterator();
      try (CloseableIterable<Record> all = CloseableIterable.concat(files)) {
        for (Iterator<Record> keys = all.iterator(); keys.hasNext(); ) {
          mark(new Filter(group.getValue(), key, portion(keys, key)), deleted);
        }
      }
    }
    return deleted;
  }

  private StructLikeSet portion(Iterator<Record> keys, Schema key) {
    StructLikeSet portion = StructLikeSet.create(key.asStruct());
    while (keys.hasNext() && portion.size() < keyLimit) {
      // A wrapper each: those that copyFor makes share the state of their nested structs.
      portion.add(new InternalRecordWrapper(key.asStruct()).wrap(keys.next()));
    }
    return portion;
  }

  private void mark(Filter filter, Roaring64Bitmap deleted) throws IOException {
    Predicate<Record> isLive = filter.eqDeletedRowFilter();
    long position = 0;
    try (CloseableIterable<Record> rows = rows(filter.requiredSchema())) {
      for (Record row : rows) {
        if (!isLive.test(row)) {
          deleted.addLong(position);
        }
        position++;
      }
    }
  }

  /** The key columns with their widest types, from the newest schemas that have them. */
  private Schema keySchema(Set<Integer> ids) {
    List<Schema> newestFirst = new ArrayList<>(table.schemas().values());
    newestFirst.sort(Comparator.comparingInt(Schema::schemaId).reversed());
    Schema whole =
        newestFirst.stream()
            .filter(schema -> ids.stream().allMatch(id -> schema.findField(id) != null))
            .findFirst()
            .orElseThrow(() -> new ThawException("No schema has the key columns " + ids + "."));
    List<Types.NestedField> columns = new ArrayList<>();
    for (Types.NestedField column : TypeUtil.selectInIdOrder(whole, ids).columns()) {
      Type widest =
          column.type().isNestedType()
              ? column.type()
              : newestFirst.stream()
                  .map(schema -> schema.findType(column.fieldId()))
                  .filter(Objects::nonNull)
                  .findFirst()
                  .orElseThrow();
      columns.add(Types.NestedField.from(column).ofType(widest).asOptional().build());
    }
    return new Schema(columns);
  }

  private List<DeleteFile> deletes(FileContent kind) {
    return deletes.stream().filter(file -> file.content() == kind).toList();
  }

  private CloseableIterable<Record> rows(Schema schema) {
    Map<Integer, @Nullable Object> constants = new HashMap<>();
    PartitionUtil.constantsMap(task, GenericDataUtil::internalToGeneric)
        .forEach((id, value) -> constants.put(id, widened(value, schema.findType(id))));
    return open(task.file()).project(schema).idToConstant(constants).build();
  }

  private ReadBuilder<Record, ?> open(ContentFile<?> file) {
    InputFile input = table.io().newInputFile(file.location(), file.fileSizeInBytes());
    ReadBuilder<Record, ?> reader =
        FormatModelRegistry.readBuilder(file.format(), Record.class, input);
    String mapping = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    return mapping == null ? reader : reader.withNameMapping(NameMappingParser.fromJson(mapping));
  }

  /** A partition value has the type that its column had in the snapshot. */
  private static @Nullable Object widened(@Nullable Object value, @Nullable Type type) {
    return switch (value) {
      case Integer narrow when type instanceof Types.LongType -> narrow.longValue();
      case Float narrow when type instanceof Types.DoubleType -> narrow.doubleValue();
      case null, default -> value;
    };
  }

  /** Iceberg's filter, with the equality keys that it is to use. */
  private final class Filter extends DeleteFilter<Record> {
    private final InternalRecordWrapper wrapper;
    private final @Nullable StructLikeSet keys;

    Filter(List<DeleteFile> deletes, Schema schema, @Nullable StructLikeSet keys) {
      super(task.file().location(), deletes, schema, schema);
      this.wrapper = new InternalRecordWrapper(requiredSchema().asStruct());
      this.keys = keys;
    }

    @Override
    protected StructLike asStructLike(Record row) {
      return wrapper.wrap(row);
    }

    @Override
    protected InputFile getInputFile(String location) {
      return table.io().newInputFile(location);
    }

    @Override
    protected DeleteLoader newDeleteLoader() {
      return new BaseDeleteLoader(this::loadInputFile) {
        @Override
        public StructLikeSet loadEqualityDeletes(Iterable<DeleteFile> files, Schema projection) {
          return Objects.requireNonNull(keys);
        }
      };
    }
  }
}
