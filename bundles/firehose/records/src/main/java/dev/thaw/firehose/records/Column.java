package dev.thaw.firehose.records;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import java.time.DateTimeException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A field, and how its values are made of what a record holds. */
public final class Column {
  private static final int LONGEST_CELL = 1000;
  private static final int LONGEST_QUOTED = 60;

  private final Field field;
  private final @Nullable CellType type;
  private final Set<String> nulls;

  Column(Field field, @Nullable CellType type, Set<String> nulls) {
    this.field = field;
    this.type = type;
    this.nulls = nulls;
  }

  public Field field() {
    return field;
  }

  /**
   * The value for a cell's text or a JSON value.
   *
   * @throws RecordException if it is not of the column's type, or can be read in two ways
   */
  public @Nullable Object read(@Nullable Object cell) {
    return type == null || cell == null ? cell : typed(cell, type);
  }

  /** The text less the spaces around it, no-break ones included. */
  public static String strip(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isSpace(text.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(text.charAt(to - 1))) {
      to--;
    }
    return text.substring(from, to);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  private @Nullable Object typed(Object cell, CellType type) {
    String text = strip(cell.toString());
    if (!(cell instanceof String || cell instanceof Number || cell instanceof Boolean)) {
      throw refusal(text, "is an object or an array, not " + type.name() + ".");
    }
    if (nulls.contains(text)) {
      return null;
    }
    if (type.type() == Type.Simple.STRING) {
      return cell.toString();
    }
    if (text.length() > LONGEST_CELL) {
      throw refusal(text, "is too long for " + type.name() + ".");
    }
    try {
      return text.isEmpty()
          ? null
          : type.reader().apply(type.isNumeric() && cell instanceof Number ? cell : text);
    } catch (RecordException e) {
      throw refusal(text, e.reason());
    } catch (DateTimeException e) {
      throw refusal(text, "is not a valid " + type.name() + ": " + e.getMessage() + ".");
    } catch (ArithmeticException _) {
      throw refusal(text, "does not fit the type " + type.name() + ".");
    }
  }

  private RecordException refusal(String text, String predicate) {
    String quoted =
        text.length() > LONGEST_QUOTED ? text.substring(0, LONGEST_QUOTED) + "..." : text;
    return new RecordException("Column %s: '%s' %s".formatted(field.name(), quoted, predicate));
  }
}
