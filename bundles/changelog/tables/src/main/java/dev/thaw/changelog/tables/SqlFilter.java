package dev.thaw.changelog.tables;

import static org.apache.iceberg.expressions.Expression.Operation.EQ;
import static org.apache.iceberg.expressions.Expression.Operation.GT;
import static org.apache.iceberg.expressions.Expression.Operation.GT_EQ;
import static org.apache.iceberg.expressions.Expression.Operation.LT;
import static org.apache.iceberg.expressions.Expression.Operation.LT_EQ;
import static org.apache.iceberg.expressions.Expression.Operation.NOT_EQ;

import dev.thaw.base.ThawException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BinaryOperator;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.schema.Column;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.expressions.Expressions;

/** Translates a SQL condition, with its three truth values, into Iceberg's, which have two. */
final class SqlFilter {
  private final FilterColumns columns;

  private SqlFilter(Schema schema) {
    columns = new FilterColumns(schema);
  }

  static org.apache.iceberg.expressions.Expression translate(String sql, Schema schema) {
    try {
      return Expressions.rewriteNot(new SqlFilter(schema).truth(SqlText.parse(sql)).whenTrue());
    } catch (IllegalArgumentException e) {
      throw new ThawException("Cannot use the condition: " + e.getMessage(), e);
    } catch (StackOverflowError _) {
      // Operators nest without brackets too, and the parser recurses on them.
      throw new ThawException("Cannot use the condition: it has too many operators in a row.");
    }
  }

  private Truth truth(Expression condition) {
    return switch (SqlText.unwrap(condition)) {
      case AndExpression and -> balanced(operands(and), Truth::and);
      case OrExpression or -> balanced(operands(or), Truth::or);
      case NotExpression not -> truth(not.getExpression()).not();
      case IsNullExpression is ->
          column(is.getLeftExpression()).isNull().notIf(is.isNot() || is.isUseNotNull());
      case IsBooleanExpression is ->
          truth(is.getLeftExpression()).notIf(!is.isTrue()).isTrue().notIf(is.isNot());
      case IsDistinctExpression is -> same(is).notIf(!is.isNot());
      case InExpression in when in.getRightExpression() instanceof ExpressionList<?> values ->
          column(in.getLeftExpression()).in(values).notIf(in.isNot());
      case Between between when !between.isUsingSymmetric() ->
          compare(between.getLeftExpression(), GT_EQ, between.getBetweenExpressionStart())
              .and(compare(between.getLeftExpression(), LT_EQ, between.getBetweenExpressionEnd()))
              .notIf(between.isNot());
      case LikeExpression like when like.getLikeKeyWord() == LikeExpression.KeyWord.LIKE ->
          column(like.getLeftExpression())
              .like(like.getRightExpression(), like.getEscape())
              .notIf(like.isNot());
      case ComparisonOperator both ->
          compare(both.getLeftExpression(), operation(both), both.getRightExpression());
      case Column flag -> column(flag).in(List.of(new BooleanValue(true)));
      case BooleanValue constant -> Truth.TRUE.notIf(!constant.getValue());
      case NullValue _ -> Truth.UNKNOWN;
      default -> throw unsupported(condition);
    };
  }

  /** The parser nests a chain of one operator as deeply as it is long. */
  private List<Truth> operands(BinaryExpression chain) {
    List<Truth> operands = new ArrayList<>();
    Deque<Expression> rest = new ArrayDeque<>(List.of(chain));
    while (!rest.isEmpty()) {
      Expression next = rest.pop();
      if (chain.getClass().isInstance(next) && next instanceof BinaryExpression link) {
        rest.push(link.getRightExpression());
        rest.push(link.getLeftExpression());
      } else {
        operands.add(truth(next));
      }
    }
    return operands;
  }

  private static Truth balanced(List<Truth> operands, BinaryOperator<Truth> join) {
    int half = operands.size() / 2;
    return half == 0
        ? operands.getFirst()
        : join.apply(
            balanced(operands.subList(0, half), join),
            balanced(operands.subList(half, operands.size()), join));
  }

  private Truth same(IsDistinctExpression is) {
    return is.getRightExpression() instanceof NullValue
        ? column(is.getLeftExpression()).isNull()
        : compare(is.getLeftExpression(), EQ, is.getRightExpression()).isTrue();
  }

  private Truth compare(Expression left, Operation operation, Expression right) {
    if (SqlText.unwrap(left) instanceof Column) {
      return column(left).compare(operation, right);
    }
    if (SqlText.unwrap(right) instanceof Column) {
      return column(right).compare(operation.flipLR(), left);
    }
    // Programs that build conditions start them with 1 = 1.
    if (operation == EQ && left.toString().matches("[01]") && right.toString().matches("[01]")) {
      return Truth.TRUE.notIf(!left.toString().equals(right.toString()));
    }
    throw unsupported(left);
  }

  private static Operation operation(ComparisonOperator comparison) {
    return switch (comparison.getStringExpression().replace(" ", "")) {
      case "=" -> EQ;
      case "<>", "!=" -> NOT_EQ;
      case "<" -> LT;
      case "<=" -> LT_EQ;
      case ">" -> GT;
      case ">=" -> GT_EQ;
      default -> throw unsupported(comparison);
    };
  }

  private FilterColumn column(Expression operand) {
    if (SqlText.unwrap(operand) instanceof Column column && column.getArrayConstructor() == null) {
      return columns.find(SqlText.unquoted(column));
    }
    throw unsupported(operand);
  }

  private static IllegalArgumentException unsupported(Expression part) {
    return new IllegalArgumentException(
        part
            + " is not supported. Compare a column with a value (=, <>, <, <=, >, >=, IN, BETWEEN,"
            + " LIKE 'prefix%', IS NULL), and join with AND, OR and NOT.");
  }
}
