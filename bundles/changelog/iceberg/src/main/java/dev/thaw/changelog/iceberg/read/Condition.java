package dev.thaw.changelog.iceberg.read;

import dev.thaw.deletes.rows.Cells;
import dev.thaw.deletes.rows.FieldFinder;
import dev.thaw.deletes.rows.RowLayout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.And;
import org.apache.iceberg.expressions.Binder;
import org.apache.iceberg.expressions.BoundPredicate;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Or;
import org.apache.iceberg.types.Type;

/** An expression that tests packed rows as they are: their cells sort as their values do. */
interface Condition {
  boolean test(byte[] data, int start);

  static Condition compile(Schema columns, Expression filter) {
    return compile(new RowLayout(columns), Binder.bind(columns.asStruct(), filter, true));
  }

  private static Condition compile(RowLayout layout, Expression bound) {
    return switch (bound) {
      case And and -> {
        Condition left = compile(layout, and.left());
        Condition right = compile(layout, and.right());
        yield (data, start) -> left.test(data, start) && right.test(data, start);
      }
      case Or or -> {
        Condition left = compile(layout, or.left());
        Condition right = compile(layout, or.right());
        yield (data, start) -> left.test(data, start) || right.test(data, start);
      }
      case BoundPredicate<?> predicate -> {
        FieldFinder field = layout.finder(predicate.ref().fieldId());
        Condition onCell = onCell(predicate, field);
        yield (data, start) -> onCell.test(data, field.find(data, start));
      }
      default ->
          switch (bound.op()) {
            case TRUE -> (_, _) -> true;
            case FALSE -> (_, _) -> false;
            default -> throw new IllegalArgumentException("Cannot filter by " + bound);
          };
    };
  }

  /** As in Iceberg, a null fails each positive test and passes its opposite. */
  private static Condition onCell(BoundPredicate<?> predicate, FieldFinder field) {
    Type type = predicate.ref().type();
    return switch (predicate.op()) {
      case IS_NULL -> (data, cell) -> data[cell] == Cells.NULL;
      case IS_NAN -> compared(type, Double.NaN, field, order -> order == 0);
      case LT -> compared(type, literal(predicate), field, order -> order < 0);
      case LT_EQ -> compared(type, literal(predicate), field, order -> order <= 0);
      case GT -> compared(type, literal(predicate), field, order -> order > 0);
      case GT_EQ -> compared(type, literal(predicate), field, order -> order >= 0);
      case EQ -> compared(type, literal(predicate), field, order -> order == 0);
      case STARTS_WITH -> startsWith(RowLayout.cell(type, literal(predicate)).data(), field);
      case IN -> {
        Set<ByteBuffer> cells =
            predicate.asSetPredicate().literalSet().stream()
                .map(value -> ByteBuffer.wrap(RowLayout.cell(type, value).data()))
                .collect(Collectors.toSet());
        yield (data, cell) ->
            cells.contains(ByteBuffer.wrap(data, cell, field.end(data, cell) - cell));
      }
      case NOT_NULL, NOT_NAN, NOT_EQ, NOT_IN, NOT_STARTS_WITH -> {
        Condition opposite = onCell((BoundPredicate<?>) predicate.negate(), field);
        yield (data, cell) -> !opposite.test(data, cell);
      }
      default -> throw new IllegalArgumentException("Cannot filter by " + predicate);
    };
  }

  private static Object literal(BoundPredicate<?> predicate) {
    return predicate.asLiteralPredicate().literal().value();
  }

  private static Condition compared(
      Type type, Object value, FieldFinder field, IntPredicate holds) {
    byte[] literal = RowLayout.cell(type, value).data();
    boolean sized = RowLayout.width(type) < 0;
    int from = sized ? body(literal, 0) : 0;
    return (data, cell) ->
        data[cell] != Cells.NULL
            && holds.test(
                Arrays.compareUnsigned(
                    data,
                    sized ? body(data, cell) : cell,
                    field.end(data, cell),
                    literal,
                    from,
                    literal.length));
  }

  private static Condition startsWith(byte[] prefix, FieldFinder field) {
    int from = body(prefix, 0);
    return (data, cell) -> {
      if (data[cell] == Cells.NULL) {
        return false;
      }
      int body = body(data, cell);
      int end = Math.min(field.end(data, cell), body + prefix.length - from);
      return Arrays.equals(data, body, end, prefix, from, prefix.length);
    };
  }

  private static int body(byte[] data, int cell) {
    return cell + Cells.lengthSize(Cells.getLength(data, cell));
  }
}
