package dev.thaw.sink.jdbc;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import org.jspecify.annotations.Nullable;

/** A field and the column that holds it. */
final class Column {
  private final Field field;
  private final String name;
  private final String sqlType;
  private final Codec codec;
  private final boolean json;

  Column(Field field, String name, String sqlType, Codec codec) {
    this.field = field;
    this.name = name;
    this.sqlType = sqlType;
    this.codec = codec;
    this.json = isJson(field) || (isUntyped(field) && sqlType.startsWith("json"));
  }

  /** Whether a field is stored as JSON text: it is nested, or a table's variant. */
  static boolean isJson(Field field) {
    return switch (field.type()) {
      case Type.Struct _, Type.ListOf _, Type.MapOf _ -> true;
      case Type.Decimal _ -> false;
      case Simple simple -> simple == Simple.ANY && !isUntyped(field);
    };
  }

  /** Whether a field comes from a file or a topic that declares no type for it. */
  static boolean isUntyped(Field field) {
    return field.type() == Simple.ANY && field.id() == Field.NO_ID;
  }

  Field field() {
    return field;
  }

  String name() {
    return name;
  }

  String sqlType() {
    return sqlType;
  }

  @Nullable Object encode(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    try {
      return codec.encode(json ? StoredJson.of(value, field.type()) : value);
    } catch (Unstorable e) {
      throw new Unstorable("The value of " + field.name() + " " + e.getMessage());
    }
  }

  @Nullable Object comparable(@Nullable Object stored) {
    return stored == null ? null : codec.comparable(stored);
  }
}
