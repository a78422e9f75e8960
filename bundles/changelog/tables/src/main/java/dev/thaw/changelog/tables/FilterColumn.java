package dev.thaw.changelog.tables;

import static org.apache.iceberg.expressions.Expressions.alwaysFalse;
import static org.apache.iceberg.expressions.Expressions.alwaysTrue;
import static org.apache.iceberg.expressions.Expressions.and;
import static org.apache.iceberg.expressions.Expressions.not;
import static org.apache.iceberg.expressions.Expressions.notNull;
import static org.apache.iceberg.expressions.Expressions.or;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NullValue;
import org.apache.iceberg.expressions.Expression.Operation;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * SQL's tests of one column. In Iceberg null is less than, and unequal to, every value, so each
 * test first asks for a value.
 */
record FilterColumn(String name, Type type) {
  Truth isNull() {
    return new Truth(Expressions.isNull(name), notNull(name));
  }

  Truth compare(Operation operation, Expression value) {
    if (SqlText.unwrap(value) instanceof NullValue) {
      return Truth.UNKNOWN;
    }
    if (operation == Operation.EQ || operation == Operation.NOT_EQ) {
      return in(List.of(value)).notIf(operation == Operation.NOT_EQ);
    }
    if (type.typeId() == Type.TypeID.UUID) {
      throw new IllegalArgumentException(name + " is a UUID, and engines disagree on their order.");
    }
    Neighbours at = Literals.place(value, this);
    return switch (operation) {
      case LT -> split(Operation.LT, at.above(), true);
      case GT_EQ -> split(Operation.LT, at.above(), true).not();
      case LT_EQ -> split(Operation.LT_EQ, at.below(), false);
      default -> split(Operation.LT_EQ, at.below(), false).not();
    };
  }

  /** True on the lower side of a bound. With no bound, {@code otherwise} for every value. */
  private Truth split(Operation lower, @Nullable Object bound, boolean otherwise) {
    if (bound == null) {
      return ofValues(new Truth(alwaysTrue(), alwaysFalse()).notIf(!otherwise));
    }
    var below = Expressions.predicate(lower, name, Expressions.lit(bound));
    // NaN is above every number, as in Spark and PostgreSQL, but a file's bounds leave it out.
    boolean floating = type.typeId() == Type.TypeID.FLOAT || type.typeId() == Type.TypeID.DOUBLE;
    return ofValues(
        new Truth(below, floating ? or(below.negate(), Expressions.isNaN(name)) : below.negate()));
  }

  Truth in(List<? extends Expression> values) {
    Set<Object> wanted = new LinkedHashSet<>();
    boolean hasNull = false;
    for (Expression value : values) {
      if (SqlText.unwrap(value) instanceof NullValue) {
        hasNull = true;
      } else {
        wanted.addAll(Literals.place(value, this).equal());
      }
    }
    var among = wanted.isEmpty() ? alwaysFalse() : Expressions.in(name, wanted);
    return ofValues(new Truth(among, hasNull ? alwaysFalse() : not(among)));
  }

  /** Iceberg can test only for a prefix. */
  Truth like(Expression pattern, @Nullable Expression escape) {
    if (type.typeId() != Type.TypeID.STRING) {
      throw new IllegalArgumentException("LIKE needs text, and " + name + " is " + type + ".");
    }
    String text = Literals.text(pattern);
    String escapes = escape == null ? "" : Literals.text(escape);
    StringBuilder prefix = new StringBuilder();
    int at = 0;
    while (at < text.length() && "%_".indexOf(text.charAt(at)) < 0) {
      boolean escaped = escapes.indexOf(text.charAt(at)) >= 0 && at + 1 < text.length();
      prefix.append(text.charAt(escaped ? at + 1 : at));
      at += escaped ? 2 : 1;
    }
    if (!text.substring(at).matches("%*")) {
      throw new IllegalArgumentException(
          "LIKE takes only a prefix, not %s. For a plain _ or %%, write 'a!_b%%' ESCAPE '!'."
              .formatted(pattern));
    }
    var match =
        at == text.length()
            ? Expressions.equal(name, prefix.toString())
            : Expressions.startsWith(name, prefix.toString());
    return ofValues(new Truth(match, match.negate()));
  }

  private Truth ofValues(Truth test) {
    return new Truth(and(notNull(name), test.whenTrue()), and(notNull(name), test.whenFalse()));
  }
}
