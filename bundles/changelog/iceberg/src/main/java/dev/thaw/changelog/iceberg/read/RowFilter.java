package dev.thaw.changelog.iceberg.read;

import dev.thaw.deletes.RowCursor;
import dev.thaw.deletes.RowSource;
import dev.thaw.deletes.RowsAt;
import dev.thaw.deletes.TableFiles;
import dev.thaw.deletes.rows.PackedRows;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.And;
import org.apache.iceberg.expressions.Binder;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Or;
import org.apache.iceberg.expressions.UnboundPredicate;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A condition on rows. It narrows positions by reading only its own columns, so the others are
 * decoded for the rows that pass and no more. Thread-safe.
 */
public final class RowFilter {
  private final Schema columns;
  private final Condition condition;
  private final Expression forStatistics;

  /** A filter from an unbound expression with no {@code NOT}. */
  public RowFilter(Schema schema, Expression filter) {
    columns =
        TypeUtil.select(schema, Binder.boundReferences(schema.asStruct(), List.of(filter), true));
    condition = Condition.compile(columns, filter);
    forStatistics = allowingNaN(filter);
  }

  /** What to hold statistics against: true wherever a row may pass. */
  public Expression forStatistics() {
    return forStatistics;
  }

  public boolean passesAll() {
    return forStatistics.op() == Expression.Operation.TRUE;
  }

  /** The slices of one file, less the rows that fail. */
  public List<Slice> apply(TableFiles table, RowSource source, List<Slice> slices) {
    if (slices.isEmpty()) {
      return slices;
    }
    RoaringBitmap union = RoaringBitmap.or(slices.stream().map(Slice::positions).iterator());
    RoaringBitmap passing = passing(table, source, slices.getFirst().file(), union);
    return slices.stream()
        .map(
            s -> new Slice(s.step(), s.adds(), s.data(), RoaringBitmap.and(s.positions(), passing)))
        .filter(slice -> !slice.positions().isEmpty())
        .toList();
  }

  private RoaringBitmap passing(
      TableFiles table, RowSource source, DataFile file, RoaringBitmap positions) {
    if (columns.columns().isEmpty()) {
      return condition.test(new byte[0], 0) ? positions : new RoaringBitmap();
    }
    if (!TableFiles.isOneRowGroup(file)) {
      positions.and(
          RoaringBitmap.or(source.rowGroups(table, file, columns, forStatistics).iterator()));
    }
    RoaringBitmap passing = new RoaringBitmap();
    try (RowCursor cursor = source.rows(table, file, columns, positions)) {
      for (RowsAt batch; (batch = cursor.next()) != null; ) {
        PackedRows rows = batch.rows();
        int[] kept = batch.positions();
        int count = 0;
        for (int row = 0; row < rows.size(); row++) {
          kept[count] = kept[row];
          count += condition.test(rows.data(), rows.start(row)) ? 1 : 0;
        }
        passing.addN(kept, 0, count);
      }
    }
    return passing;
  }

  /** NaN is greater than every number, yet upper bounds leave it out. */
  private Expression allowingNaN(Expression filter) {
    return switch (filter) {
      case And and -> Expressions.and(allowingNaN(and.left()), allowingNaN(and.right()));
      case Or or -> Expressions.or(allowingNaN(or.left()), allowingNaN(or.right()));
      case UnboundPredicate<?> test
          when (test.op() == Expression.Operation.GT || test.op() == Expression.Operation.GT_EQ)
              && isFloating(columns.findType(test.ref().name())) ->
          Expressions.or(test, Expressions.isNaN(test.ref().name()));
      default -> filter;
    };
  }

  private static boolean isFloating(@Nullable Type type) {
    return type instanceof Types.FloatType || type instanceof Types.DoubleType;
  }
}
