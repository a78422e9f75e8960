package dev.thaw.changelog.tables;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a literal falls among the values that a column can hold, such as 2.5 among integers.
 *
 * @param below the greatest value that is not above it, if any
 * @param above the least value that is not below it, if any
 * @param equal the values that equal it: none, one, or both zeros
 */
record Neighbours(@Nullable Object below, @Nullable Object above, List<Object> equal) {
  static Neighbours exactly(Object value) {
    return new Neighbours(value, value, List.of(value));
  }

  /** SQL holds the two zeros equal, and Iceberg does not. */
  static Neighbours floating(double value) {
    return value == 0 ? new Neighbours(0.0, -0.0, List.of(0.0, -0.0)) : exactly(value);
  }
}
