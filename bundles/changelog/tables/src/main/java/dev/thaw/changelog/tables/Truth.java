package dev.thaw.changelog.tables;

import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;

/** The rows for which a SQL condition is true, and those for which it is false. Others are null. */
record Truth(Expression whenTrue, Expression whenFalse) {
  static final Truth TRUE = new Truth(Expressions.alwaysTrue(), Expressions.alwaysFalse());
  static final Truth UNKNOWN = new Truth(Expressions.alwaysFalse(), Expressions.alwaysFalse());

  Truth and(Truth other) {
    return new Truth(
        Expressions.and(whenTrue, other.whenTrue), Expressions.or(whenFalse, other.whenFalse));
  }

  Truth or(Truth other) {
    return not().and(other.not()).not();
  }

  Truth not() {
    return new Truth(/* whenTrue= */ whenFalse, /* whenFalse= */ whenTrue);
  }

  Truth notIf(boolean negated) {
    return negated ? not() : this;
  }

  /** {@code IS TRUE}, which is never null. */
  Truth isTrue() {
    return new Truth(whenTrue, Expressions.not(whenTrue));
  }
}
