package dev.thaw.firehose.records;

import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Origins;
import dev.thaw.firehose.Place;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Gathers runs of entries into batches whose schema has all their fields. For one thread. */
public final class BatchBuilder {
  private static final int BYTES_FOR_EACH_VALUE = 48;
  private static final int BYTES_FOR_EACH_CHAR = 4;

  private List<Entry> entries = new ArrayList<>();
  private NavigableMap<Integer, Origins> runs = new TreeMap<>();
  private final Set<RowSchema> schemas = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private RowSchema latest = new RowSchema(List.of(), List.of());
  private long bytes;

  /** Adds entries that were made of {@code chars} characters, which their origins keep. */
  @SuppressWarnings("ReferenceEquality") // Rows of one shape share their schema.
  public void add(List<Entry> run, Origins origins, long chars) {
    if (run.isEmpty()) {
      return;
    }
    runs.put(entries.size(), origins);
    entries.addAll(run);
    bytes += chars * BYTES_FOR_EACH_CHAR;
    RowSchema previous = null;
    for (Entry entry : run) {
      if (entry instanceof Row row) {
        bytes += (row.size() + 1L) * BYTES_FOR_EACH_VALUE;
        if (row.schema() != previous) {
          previous = row.schema();
          include(previous);
        }
      }
    }
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** About how much heap the entries hold. */
  public long bytes() {
    return bytes;
  }

  /** Takes all that was added. */
  public Batch build(Position end) {
    RowSchema schema =
        schemas.size() > 1 ? new RowSchema(List.copyOf(fields.values()), latest.key()) : latest;
    List<Entry> built = Collections.unmodifiableList(entries);
    Batch batch = new Batch(schema, built, new Runs(runs), end, true, null, bytes);
    entries = new ArrayList<>();
    runs = new TreeMap<>();
    schemas.clear();
    fields.clear();
    bytes = 0;
    return batch;
  }

  private void include(RowSchema schema) {
    if (schemas.add(schema)) {
      latest = schema;
      schema.fields().forEach(field -> fields.put(field.name(), field));
    }
  }

  /** The origins of each run, by the index of its first entry. */
  private record Runs(NavigableMap<Integer, Origins> runs) implements Origins {
    @Override
    public String raw(int index) {
      Map.Entry<Integer, Origins> run = Objects.requireNonNull(runs.floorEntry(index));
      return run.getValue().raw(index - run.getKey());
    }

    @Override
    public Place place(int index) {
      Map.Entry<Integer, Origins> run = Objects.requireNonNull(runs.floorEntry(index));
      return run.getValue().place(index - run.getKey());
    }
  }
}
