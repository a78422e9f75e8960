package dev.thaw.lookup;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The values that a row is looked up by. Immutable; bytes are compared by their content. */
public final class Key {
  private final @Nullable Object[] parts;
  private final int hash;

  private Key(@Nullable Object[] parts) {
    this.parts = parts;
    this.hash = Arrays.deepHashCode(parts);
  }

  /** A key of plain Java values, which need not have the store's types: "7" finds 7. */
  public static Key of(@Nullable Object... parts) {
    return new Key(parts.clone());
  }

  public int size() {
    return parts.length;
  }

  public @Nullable Object get(int index) {
    return parts[index];
  }

  public List<@Nullable Object> parts() {
    return Collections.<@Nullable Object>unmodifiableList(Arrays.<@Nullable Object>asList(parts));
  }

  public boolean hasNull() {
    for (Object part : parts) {
      if (part == null) {
        return true;
      }
    }
    return false;
  }

  /** The key with numbers spelt in one way, so that 1.50 equals 1.5, and -0.0 equals 0.0. */
  public Key canonical() {
    @Nullable Object[] spelt = parts.clone();
    Arrays.setAll(
        spelt,
        i ->
            switch (parts[i]) {
              case BigDecimal number -> number.stripTrailingZeros();
              case Double number -> number + 0.0;
              case Float number -> number + 0.0f;
              case null, default -> parts[i];
            });
    return new Key(spelt);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && hash == key.hash && Arrays.deepEquals(parts, key.parts);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return Arrays.stream(parts)
        .map(p -> p instanceof byte[] b ? Base64.getEncoder().encodeToString(b) : String.valueOf(p))
        .collect(Collectors.joining(","));
  }
}
