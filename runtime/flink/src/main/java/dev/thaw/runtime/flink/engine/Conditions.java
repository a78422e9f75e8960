package dev.thaw.runtime.flink.engine;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.Tables;
import dev.thaw.changelog.iceberg.View;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.expressions.CallExpression;
import org.apache.flink.table.expressions.FieldReferenceExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.functions.BuiltInFunctionDefinitions;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/**
 * Flink's filters as the SQL that the option {@code where} takes. Floating-point numbers are left
 * to Flink, which orders NaN in another way, and so are zoned times, which depend on its session.
 */
record Conditions(Tables tables, Schema schema) {
  private static final Map<FunctionDefinition, String> COMPARISONS =
      Map.of(
          BuiltInFunctionDefinitions.EQUALS, "=",
          BuiltInFunctionDefinitions.NOT_EQUALS, "<>",
          BuiltInFunctionDefinitions.LESS_THAN, "<",
          BuiltInFunctionDefinitions.LESS_THAN_OR_EQUAL, "<=",
          BuiltInFunctionDefinitions.GREATER_THAN, ">",
          BuiltInFunctionDefinitions.GREATER_THAN_OR_EQUAL, ">=");
  private static final Map<FunctionDefinition, String> TESTS =
      Map.of(
          BuiltInFunctionDefinitions.IS_NULL,
          " IS NULL",
          BuiltInFunctionDefinitions.IS_NOT_NULL,
          " IS NOT NULL");
  private static final Map<FunctionDefinition, String> JOINS =
      Map.of(BuiltInFunctionDefinitions.AND, " AND ", BuiltInFunctionDefinitions.OR, " OR ");

  Optional<String> of(ResolvedExpression filter) {
    try {
      Optional<String> condition = sql(filter);
      condition.ifPresent(sql -> tables.filter(sql, schema));
      return condition;
    } catch (ThawException _) {
      // Too long or too deep, say. Flink applies it.
      return Optional.empty();
    }
  }

  private Optional<String> sql(ResolvedExpression filter) {
    if (filter instanceof FieldReferenceExpression flag) {
      return Optional.of(name(flag) + " = true");
    }
    if (!(filter instanceof CallExpression call)) {
      return Optional.empty();
    }
    FunctionDefinition function = call.getFunctionDefinition();
    List<ResolvedExpression> operands = call.getResolvedChildren();
    String word = JOINS.get(function);
    if (word != null) {
      List<String> parts =
          operands(call, function).map(this::sql).flatMap(Optional::stream).toList();
      return parts.size() == operands(call, function).count()
          ? Optional.of("(" + String.join(word, parts) + ")")
          : Optional.empty();
    }
    if (function.equals(BuiltInFunctionDefinitions.NOT)) {
      return sql(operands.getFirst()).map(inner -> "NOT (" + inner + ")");
    }
    String test = TESTS.get(function);
    if (test != null && operands.getFirst() instanceof FieldReferenceExpression column) {
      return type(column).isPrimitiveType() ? Optional.of(name(column) + test) : Optional.empty();
    }
    String sign = COMPARISONS.get(function);
    if (sign != null) {
      if (operands.getFirst() instanceof FieldReferenceExpression column) {
        return literal(operands.getLast(), column)
            .map(value -> name(column) + " " + sign + " " + value);
      }
      if (operands.getLast() instanceof FieldReferenceExpression column) {
        return literal(operands.getFirst(), column)
            .map(value -> value + " " + sign + " " + name(column));
      }
    }
    return Optional.empty();
  }

  /** Flink nests a long IN list two by two. */
  private static Stream<ResolvedExpression> operands(
      ResolvedExpression filter, FunctionDefinition join) {
    return filter instanceof CallExpression call && call.getFunctionDefinition().equals(join)
        ? call.getResolvedChildren().stream().flatMap(child -> operands(child, join))
        : Stream.of(filter);
  }

  private Optional<String> literal(ResolvedExpression operand, FieldReferenceExpression column) {
    if (!(operand instanceof ValueLiteralExpression literal)) {
      return Optional.empty();
    }
    return switch (type(column)) {
      case Types.BooleanType _ -> literal.getValueAs(Boolean.class).map(String::valueOf);
      case Types.IntegerType _, Types.LongType _, Types.DecimalType _ ->
          literal
              .getValueAs(Number.class)
              .filter(_ ->
                  literal.getOutputDataType().getLogicalType().is(LogicalTypeFamily.EXACT_NUMERIC))
              .map(number -> new BigDecimal(number.toString()).toPlainString());
      // Dialects of SQL disagree on a backslash.
      case Types.StringType _ ->
          literal
              .getValueAs(String.class)
              .filter(text -> !text.contains("\\"))
              .map(Conditions::quoted);
      case Types.DateType _ -> literal.getValueAs(LocalDate.class).map(Conditions::quoted);
      case Types.TimestampType type when !type.shouldAdjustToUTC() ->
          literal
              .getValueAs(LocalDateTime.class)
              .map(time -> quoted(time.toInstant(ZoneOffset.UTC)));
      default -> Optional.empty();
    };
  }

  private Type type(FieldReferenceExpression column) {
    return schema.findType(View.find(schema, column.getName()));
  }

  private static String name(FieldReferenceExpression column) {
    return '"' + column.getName().replace("\"", "\"\"") + '"';
  }

  private static String quoted(Object value) {
    return "'" + value.toString().replace("'", "''") + "'";
  }
}
