package dev.thaw.sink.jdbc;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import java.util.Set;

/** Which of PostgreSQL's types, as {@code format_type} spells them, keep a field's values exact. */
final class PostgresTypes {
  static final String TIMESTAMP = "timestamp without time zone";
  static final String TIMESTAMP_TZ = "timestamp with time zone";
  static final String DOUBLE = "double precision";

  private static final String TIME = "time without time zone";
  private static final Set<String> EXACT_NUMBERS =
      Set.of("smallint", "integer", "bigint", "numeric");

  private PostgresTypes() {}

  static String of(Field field) {
    if (Column.isJson(field)) {
      return "json"; // jsonb has no -0.0 and no NUL.
    }
    return switch (field.type()) {
      case Type.Decimal(int precision, int scale) -> "numeric(%d,%d)".formatted(precision, scale);
      case Simple.BOOLEAN -> "boolean";
      case Simple.INT -> "integer";
      case Simple.LONG -> "bigint";
      case Simple.FLOAT -> "real";
      case Simple.DOUBLE -> DOUBLE;
      case Simple.NUMBER -> "numeric";
      case Simple.BYTES -> "bytea";
      case Simple.UUID -> "uuid";
      case Simple.DATE -> "date";
      case Simple.TIME -> TIME;
      case Simple.TIMESTAMP -> TIMESTAMP;
      case Simple.TIMESTAMP_TZ -> TIMESTAMP_TZ;
      default -> "text"; // Nanoseconds too: the server's timestamps end at microseconds.
    };
  }

  /** Whether a column either keeps a value or refuses it. Text may go to a column of any type. */
  static boolean holds(String sqlType, Field field) {
    String base = base(sqlType);
    if (sqlType.replace("(6)", "").equals(of(field))
        || base.equals("text")
        || base.equals("character varying")
        || Column.isUntyped(field)) {
      return true;
    }
    return switch (field.type()) {
      case Simple.STRING -> true;
      case Simple.INT -> isExactNumber(sqlType) || base.equals(DOUBLE);
      case Simple.LONG, Simple.NUMBER -> isExactNumber(sqlType);
      case Type.Decimal _ -> isExactNumber(sqlType);
      case Simple.FLOAT -> base.equals(DOUBLE);
      default -> false;
    };
  }

  /** The class of a field's encoded values. */
  static Class<?> carrier(Field field, String sqlType) {
    if (!sqlType.equals(of(field))) {
      return String.class;
    }
    return switch (field.type()) {
      case Simple.INT -> Integer.class;
      case Simple.LONG -> Long.class;
      case Simple.FLOAT -> Float.class;
      case Simple.DOUBLE -> Double.class;
      default -> String.class;
    };
  }

  static boolean isExactNumber(String sqlType) {
    return EXACT_NUMBERS.contains(base(sqlType));
  }

  /** A type with no length or scale, so that a cast to it cuts nothing. */
  static String base(String sqlType) {
    String base = sqlType.replaceFirst("\\([-\\d,]+\\)", "");
    return switch (base) {
      case "character" -> "bpchar";
      case "bit" -> "varbit";
      default -> base;
    };
  }
}
