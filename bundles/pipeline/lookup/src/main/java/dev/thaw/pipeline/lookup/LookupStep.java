package dev.thaw.pipeline.lookup;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.LookupFailure;
import dev.thaw.lookup.LookupStats;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.Outcome;
import dev.thaw.pipeline.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Asks for all the keys of a batch at once, then joins the answers in the order of the rows. */
final class LookupStep implements Step {
  /** What happens to a row with no match. */
  enum Miss {
    NULL,
    DROP,
    FAIL
  }

  private record Shape(RowSchema widened, Function<Row, Key> key) {}

  private record Question(Key key, CompletableFuture<List<Map<String, @Nullable Object>>> answer) {}

  private final String alias;
  private final Lookup lookup;
  private final Type found;
  private final Join join;
  private final Miss miss;

  /** For the rows of one batch, which mostly share one schema. */
  private final IdentityHashMap<RowSchema, Shape> shapes = new IdentityHashMap<>();

  LookupStep(String alias, Lookup lookup, Type found, Join join, Miss miss) {
    this.alias = alias;
    this.lookup = lookup;
    this.found = found;
    this.join = join;
    this.miss = miss;
  }

  @Override
  public RowSchema schema(RowSchema input) {
    join.check(input);
    shapes.clear();
    return shape(input).widened();
  }

  @Override
  public List<Outcome> apply(List<Row> rows) throws OutageException, InterruptedException {
    Map<Key, Question> asked = new HashMap<>();
    List<@Nullable Question> questions = new ArrayList<>(rows.size());
    for (Row row : rows) {
      questions.add(
          row.op().adds()
              ? asked.computeIfAbsent(
                  shape(row.schema()).key().apply(row), key -> new Question(key, lookup.get(key)))
              : null);
    }
    List<Outcome> outcomes = new ArrayList<>(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      Question question = questions.get(i);
      outcomes.add(question == null ? keep(rows.get(i), null) : decide(rows.get(i), question));
    }
    return outcomes;
  }

  @Override
  public Optional<String> trouble() {
    return lookup.stats().trouble().map(trouble -> trouble + " (lookup " + alias + ")");
  }

  @Override
  public Map<String, String> facts() {
    LookupStats stats = lookup.stats();
    return Map.of(
        "lookups", "" + stats.lookups(),
        "misses", "" + stats.misses(),
        "retries", "" + stats.retries());
  }

  @Override
  public void close() {
    lookup.close();
  }

  /** A failed lookup as an outage; thrown as it is if waiting cannot help. */
  static OutageException outage(String alias, ExecutionException failure) {
    if (failure.getCause() instanceof LookupFailure cause
        && (cause.kind() == LookupFailure.Kind.UNAVAILABLE
            || cause.kind() == LookupFailure.Kind.CLOSED)) {
      return new OutageException("The lookup " + alias + " is held up", cause);
    }
    throw new ThawException(
        "The lookup " + alias + " failed: " + ThawException.reason(failure), failure);
  }

  private Outcome decide(Row row, Question question) throws OutageException, InterruptedException {
    List<Map<String, @Nullable Object>> matches;
    try {
      matches = question.answer().get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof LookupFailure cause
          && cause.kind() == LookupFailure.Kind.BAD_KEY) {
        return new Outcome.Reject(ThawException.reason(cause));
      }
      throw outage(alias, e);
    }
    if (matches.size() == 1) {
      return keep(row, matches.getFirst());
    }
    if (matches.size() > 1) {
      return new Outcome.Reject(matches.size() + " rows match the key " + question.key());
    }
    return switch (miss) {
      case NULL -> keep(row, null);
      case DROP -> new Outcome.Drop();
      case FAIL -> new Outcome.Reject("no row matches the key " + question.key());
    };
  }

  private Outcome keep(Row row, @Nullable Map<String, @Nullable Object> match) {
    @Nullable Object[] values = new @Nullable Object[row.size() + 1];
    for (int i = 0; i < row.size(); i++) {
      values[i] = row.get(i);
    }
    values[row.size()] = match;
    return new Outcome.Keep(new Row(shape(row.schema()).widened(), row.op(), values));
  }

  private Shape shape(RowSchema schema) {
    return shapes.computeIfAbsent(schema, _ -> new Shape(widen(schema), join.reader(schema)));
  }

  private RowSchema widen(RowSchema schema) {
    if (schema.indexOf(alias) >= 0) {
      throw new ThawException(
          "The rows already have a field %s. Give the lookup another alias.".formatted(alias));
    }
    List<Field> fields = new ArrayList<>(schema.fields());
    fields.add(Field.of(alias, found));
    return new RowSchema(fields, schema.key());
  }
}
