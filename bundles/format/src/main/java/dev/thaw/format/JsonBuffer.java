package dev.thaw.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Base64;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Encodes values as JSON. It keeps no parser-like state and makes no objects for common values, so
 * that a run of a second or two spends little of it waiting for the JIT compiler.
 */
@SuppressWarnings("IfChainToSwitch") // A switch on types is linked at run time, and slow at first.
final class JsonBuffer extends Utf8Buffer {
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private @Nullable RowSchema named;
  private byte[][] names = {};

  JsonBuffer value(@Nullable Object value) {
    if (value instanceof String text) {
      string(text);
    } else if (value instanceof Long number) {
      Numbers.whole(this, number);
    } else if (value instanceof Integer number) {
      Numbers.whole(this, number);
    } else if (value == null) {
      put(NULL);
    } else if (value instanceof Double number && Double.isFinite(number)) {
      Numbers.floating(this, number);
    } else if (value instanceof BigDecimal number) {
      Numbers.decimal(this, number);
    } else if (value instanceof Boolean truth) {
      put(truth ? TRUE : FALSE);
    } else if (value instanceof Instant instant) {
      Times.instant(this, instant);
    } else if (value instanceof LocalDateTime dateTime) {
      Times.dateTime(this, dateTime);
    } else if (value instanceof LocalDate date) {
      Times.date(this, date);
    } else {
      other(value);
    }
    return this;
  }

  private void other(Object value) {
    if (value instanceof Map<?, ?> map) {
      object(map);
    } else if (value instanceof Collection<?> items) {
      array(items);
    } else if (value instanceof byte[] binary) {
      put('"');
      put(Base64.getEncoder().encode(binary));
      put('"');
    } else if (value instanceof Number number && !isNonFinite(number)) {
      put(number.toString());
    } else if (value instanceof LocalTime time) {
      Times.time(this, time);
    } else if (value instanceof Row row) {
      row(row);
    } else {
      string(value.toString());
    }
  }

  private static boolean isNonFinite(Number number) {
    return (number instanceof Double || number instanceof Float)
        && !Double.isFinite(number.doubleValue());
  }

  /** A value's JSON with no quotes around it. The buffer is left as it was. */
  String plain(Object value) {
    if (value instanceof String text) {
      return text;
    }
    int start = size;
    value(value);
    int quote = bytes[start] == '"' ? 1 : 0;
    String text = new String(bytes, start + quote, size - start - 2 * quote, UTF_8);
    size = start;
    return text;
  }

  /** A row as an object. The names are encoded once for each run of rows with one schema. */
  @SuppressWarnings("ReferenceEquality")
  void row(Row row) {
    if (row.schema() != named) {
      encodeNames(row.schema());
    }
    byte[][] labels = names;
    put('{');
    for (int i = 0; i < labels.length; i++) {
      put(labels[i]);
      value(row.get(i));
    }
    put('}');
  }

  private void encodeNames(RowSchema schema) {
    named = schema;
    names = new byte[schema.fields().size()][];
    JsonBuffer label = new JsonBuffer();
    for (int i = 0; i < names.length; i++) {
      label.name(schema.fields().get(i).name(), i == 0);
      names[i] = label.takeBytes();
    }
  }

  private void name(String name, boolean first) {
    if (!first) {
      put(',');
    }
    string(name);
    put(':');
  }

  private void object(Map<?, ?> map) {
    put('{');
    boolean first = true;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object key = entry.getKey();
      name(key == null ? "null" : plain(key), first);
      value(entry.getValue());
      first = false;
    }
    put('}');
  }

  private void array(Collection<?> items) {
    put('[');
    boolean first = true;
    for (Object item : items) {
      if (!first) {
        put(',');
      }
      value(item);
      first = false;
    }
    put(']');
  }

  private void string(String text) {
    int length = text.length();
    byte[] out = reserve(length + 2);
    int at = size;
    out[at++] = '"';
    int i = 0;
    for (; i < length; i++) {
      char c = text.charAt(i);
      if (!isVerbatim(c)) {
        break;
      }
      out[at++] = (byte) c;
    }
    size = at;
    if (i < length) {
      escaped(text, i);
    }
    put('"');
  }

  private static boolean isVerbatim(int c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
  }

  /** JSON may be shown on a terminal, so every control character is escaped, not only ASCII's. */
  private void escaped(String text, int from) {
    int run = from;
    for (int i = from; i < text.length(); ) {
      int c = text.codePointAt(i);
      int next = i + Character.charCount(c);
      boolean halfPair = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
      if (c == '"' || c == '\\' || Character.isISOControl(c) || halfPair) {
        put(text.substring(run, i));
        put(escape((char) c));
        run = next;
      }
      i = next;
    }
    put(text.substring(run));
  }

  static String escape(char c) {
    return switch (c) {
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u".concat(HexFormat.of().toHexDigits(c));
    };
  }
}
