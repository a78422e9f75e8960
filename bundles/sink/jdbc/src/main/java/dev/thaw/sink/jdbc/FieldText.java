package dev.thaw.sink.jdbc;

import static java.util.Objects.requireNonNull;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.format.Json;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A field's id, name and type as JSON, for {@code thaw_columns}. */
final class FieldText {
  private FieldText() {}

  static String of(Field field) {
    return Json.of(tree(field));
  }

  static Field read(String text) {
    return field(StoredJson.parse(text));
  }

  /** Whether two types are the same, but for the defaults and the nullability of their members. */
  static boolean same(Type type, Type other) {
    return tree(type).equals(tree(other));
  }

  /** A type for a message. */
  static String label(Type type) {
    return switch (type) {
      case Simple simple -> simple.name().toLowerCase(Locale.ROOT);
      case Type.Decimal(int precision, int scale) -> "decimal(%d,%d)".formatted(precision, scale);
      case Type.Struct _ -> "struct";
      case Type.ListOf _ -> "list";
      case Type.MapOf _ -> "map";
    };
  }

  private static Object tree(Field field) {
    return List.of(field.id(), field.name(), tree(field.type()));
  }

  private static List<Object> tree(Type type) {
    return switch (type) {
      case Simple simple -> List.of(label(simple));
      case Type.Decimal(int precision, int scale) -> List.of("decimal", precision, scale);
      case Type.Struct(List<Field> fields) ->
          List.of("struct", fields.stream().map(FieldText::tree).toList());
      case Type.ListOf(Type element) -> List.of("list", tree(element));
      case Type.MapOf(Type key, Type value) -> List.of("map", tree(key), tree(value));
    };
  }

  private static Field field(@Nullable Object tree) {
    List<?> parts = list(tree);
    return new Field(
        number(parts.get(0)), String.valueOf(parts.get(1)), type(parts.get(2)), false, null);
  }

  private static Type type(@Nullable Object tree) {
    List<?> parts = list(tree);
    String kind = String.valueOf(parts.getFirst());
    return switch (kind) {
      case "decimal" -> new Type.Decimal(number(parts.get(1)), number(parts.get(2)));
      case "struct" -> new Type.Struct(list(parts.get(1)).stream().map(FieldText::field).toList());
      case "list" -> new Type.ListOf(type(parts.get(1)));
      case "map" -> new Type.MapOf(type(parts.get(1)), type(parts.get(2)));
      default -> Simple.valueOf(kind.toUpperCase(Locale.ROOT));
    };
  }

  private static List<?> list(@Nullable Object tree) {
    return (List<?>) requireNonNull(tree);
  }

  private static int number(@Nullable Object tree) {
    return Integer.parseInt(String.valueOf(tree));
  }
}
