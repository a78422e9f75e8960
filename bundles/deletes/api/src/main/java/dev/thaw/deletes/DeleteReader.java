package dev.thaw.deletes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.iceberg.Accessor;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.StructLikeSet;
import org.apache.iceberg.util.StructProjection;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Picks out the records of one data file that its delete files remove: the opposite of a scan,
 * which drops them. One thread uses it.
 *
 * @param <T> the engine's record
 */
@ConsumerType
public abstract class DeleteReader<T> {
  private static final Types.NestedField POSITION = MetadataColumns.ROW_POSITION;

  private final String filePath;
  private final List<DeleteFile> positional = new ArrayList<>();
  private final Map<Set<Integer>, List<DeleteFile>> byKey = new LinkedHashMap<>();
  private final PreloadedDeletes preloaded;
  private final Schema requiredSchema;
  private final @Nullable Accessor<StructLike> position;
  private final Map<Set<Integer>, StructLikeSet> keys = new HashMap<>();
  private @Nullable PositionDeleteIndex positions;
  private @Nullable DeleteLoader loader;

  /**
   * A reader of the data file at {@code filePath}.
   *
   * @param deletes the delete files that apply to it
   * @param tableSchema has every column that an equality delete matches on
   * @param expectedSchema the columns that the caller wants
   * @param needRowPosCol whether to require the {@code _pos} column for position deletes; false for
   *     an engine that overrides {@link #pos}
   * @param preloadedDeletes used in place of the files that they were loaded from
   */
  protected DeleteReader(
      String filePath,
      List<DeleteFile> deletes,
      Schema tableSchema,
      Schema expectedSchema,
      boolean needRowPosCol,
      PreloadedDeletes preloadedDeletes) {
    this.filePath = filePath;
    this.preloaded = preloadedDeletes;
    for (DeleteFile delete : deletes) {
      if (delete.content() == FileContent.EQUALITY_DELETES) {
        byKey
            .computeIfAbsent(Set.copyOf(delete.equalityFieldIds()), _ -> new ArrayList<>())
            .add(delete);
      } else {
        positional.add(delete);
      }
    }
    positions = preloaded.positionDeleteIndex();
    Set<Integer> keyIds = new HashSet<>();
    byKey.keySet().forEach(keyIds::addAll);
    Schema withKeys = Schemas.union(expectedSchema, Schemas.select(List.of(tableSchema), keyIds));
    boolean byPosition = positions != null || !positional.isEmpty();
    requiredSchema =
        needRowPosCol && byPosition ? Schemas.union(withKeys, new Schema(POSITION)) : withKeys;
    position = requiredSchema.accessorForField(POSITION.fieldId());
  }

  /** The schema to read records in: the expected columns, then those that deletes need. */
  public Schema requiredSchema() {
    return requiredSchema;
  }

  /** A view of a record with Iceberg's internal values. It may be reused for the next record. */
  protected abstract StructLike asStructLike(T record);

  protected abstract InputFile getInputFile(String location);

  /** Opens a delete file. Override it where that takes more than a location, as with encryption. */
  protected InputFile loadInputFile(DeleteFile deleteFile) {
    return getInputFile(deleteFile.location());
  }

  /** A record's position in its file, from its {@code _pos} column. */
  protected long pos(T record) {
    if (position == null) {
      throw new IllegalStateException(
          "Cannot apply position deletes to " + filePath + ": its records have no _pos column");
    }
    return (Long) position.get(asStructLike(record));
  }

  /** Makes the loader of delete files. Called at most once, and only if one has to be read. */
  protected DeleteLoader newDeleteLoader() {
    return new BaseDeleteLoader(this::loadInputFile);
  }

  /**
   * Those of {@code records} that a position delete or an equality delete removes, each once, in
   * one pass. With no deletes there are none. Closing the result closes {@code records}.
   */
  public CloseableIterable<T> read(CloseableIterable<T> records) {
    PositionDeleteIndex index = deletedRowPositions();
    Predicate<T> deleted = index == null ? _ -> false : record -> index.isDeleted(pos(record));
    for (Set<Integer> keyIds : byKey.keySet()) {
      deleted = deleted.or(matchesKey(keyIds));
    }
    return CloseableIterable.filter(records, deleted);
  }

  /** The positions that position deletes and vectors remove, or null if there are no such files. */
  public @Nullable PositionDeleteIndex deletedRowPositions() {
    if (positions == null && !positional.isEmpty()) {
      positions = loader().loadPositionDeletes(PositionDeletes.inForce(positional), filePath);
    }
    return positions;
  }

  private Predicate<T> matchesKey(Set<Integer> keyIds) {
    Schema key = Schemas.select(List.of(requiredSchema), keyIds);
    StructLikeSet given = preloaded.equalityDeleteSet(keyIds);
    StructLikeSet deleted =
        given != null
            ? given
            : keys.computeIfAbsent(
                keyIds, _ -> loader().loadEqualityDeletes(byKey.get(keyIds), key));
    StructProjection projection = StructProjection.create(requiredSchema, key);
    return record -> deleted.contains(projection.wrap(asStructLike(record)));
  }

  private DeleteLoader loader() {
    if (loader == null) {
      loader = newDeleteLoader();
    }
    return loader;
  }

  /** Deletes that the caller has in memory already. A reader does not change them. */
  public static final class PreloadedDeletes {
    private static final PreloadedDeletes EMPTY = new PreloadedDeletes(null, Map.of());

    private final @Nullable PositionDeleteIndex positions;
    private final Map<Set<Integer>, StructLikeSet> keys;

    private PreloadedDeletes(
        @Nullable PositionDeleteIndex positions, Map<Set<Integer>, StructLikeSet> keys) {
      this.positions = positions;
      this.keys = Map.copyOf(keys);
    }

    public static PreloadedDeletes empty() {
      return EMPTY;
    }

    /**
     * What was loaded.
     *
     * @param positions all that the data file's position deletes remove, or null if not loaded
     * @param keys for a set of field ids, all its deleted keys, with fields in the order of the ids
     */
    public static PreloadedDeletes of(
        @Nullable PositionDeleteIndex positions, Map<Set<Integer>, StructLikeSet> keys) {
      return new PreloadedDeletes(positions, keys);
    }

    public @Nullable PositionDeleteIndex positionDeleteIndex() {
      return positions;
    }

    public @Nullable StructLikeSet equalityDeleteSet(Set<Integer> fieldIds) {
      return keys.get(fieldIds);
    }
  }
}
