package dev.thaw.base;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Immutable text settings, from a command line or a configuration, read as the types they stand
 * for. An error names the key as its user wrote it. A blank value counts as absent.
 */
public final class Settings {
  private final SortedMap<String, String> values;
  private final Path directory;
  private final String prefix;

  private Settings(Map<String, String> values, Path directory, String prefix) {
    this.values = Collections.unmodifiableSortedMap(new TreeMap<>(values));
    this.directory = directory;
    this.prefix = prefix;
  }

  /** Settings whose relative paths start at the working directory. */
  public static Settings of(Map<String, String> values) {
    return of(values, Path.of(""));
  }

  /** Settings whose relative paths start at {@code directory}. */
  public static Settings of(Map<String, String> values, Path directory) {
    return new Settings(values, directory.toAbsolutePath(), "");
  }

  /** The settings whose keys start with {@code start}, such as {@code "source."}, less that. */
  public Settings under(String start) {
    Map<String, String> nested = new TreeMap<>();
    values.forEach((key, value) -> {
      if (key.startsWith(start)) {
        nested.put(key.substring(start.length()), value);
      }
    });
    return new Settings(nested, directory, prefix + start);
  }

  public Settings with(String key, String value) {
    Map<String, String> changed = new TreeMap<>(values);
    changed.put(key, value);
    return new Settings(changed, directory, prefix);
  }

  public Settings without(Collection<String> keys) {
    Map<String, String> rest = new TreeMap<>(values);
    keys.forEach(rest::remove);
    return new Settings(rest, directory, prefix);
  }

  /** Refuses a key that is not among {@code known}, and suggests the nearest that is. */
  public Settings allowOnly(Collection<Setting> known) {
    for (String key : values.keySet()) {
      if (known.stream().noneMatch(setting -> setting.matches(key))) {
        List<String> names = known.stream().map(setting -> label(setting.name())).toList();
        throw new ThawException(
            "Unknown setting " + label(key) + ". " + Names.suggest(label(key), names));
      }
    }
    return this;
  }

  public Map<String, String> asMap() {
    return values;
  }

  /** Where relative paths start. */
  public Path directory() {
    return directory;
  }

  /** A key as its user knows it, for messages. */
  public String label(String key) {
    return prefix + key;
  }

  public Optional<String> text(String key) {
    return Optional.ofNullable(values.get(key)).map(String::strip).filter(v -> !v.isEmpty());
  }

  public String required(String key) {
    return text(key)
        .orElseThrow(() -> new ThawException("The setting " + label(key) + " is required."));
  }

  public Path path(String key) {
    return directory.resolve(required(key));
  }

  /** The items of a comma-separated value; none if it is absent. */
  public List<String> list(String key) {
    return text(key).stream()
        .flatMap(value -> Arrays.stream(value.split(",")))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }

  public boolean flag(String key, boolean otherwise) {
    return parse(key, "true or false", Settings::parseFlag).orElse(otherwise);
  }

  /** A whole number that is not negative. */
  public int count(String key, int otherwise) {
    return parse(key, "a whole number, 0 or more", v -> Math.toIntExact(Long.parseUnsignedLong(v)))
        .orElse(otherwise);
  }

  public Duration duration(String key, Duration otherwise) {
    return parse(key, "a duration such as 250ms, 30s or 2h", Amounts::duration).orElse(otherwise);
  }

  public long bytes(String key, long otherwise) {
    return parse(key, "a size such as 512KB or 64MB", Amounts::bytes).orElse(otherwise);
  }

  /** One of an enum's constants, in any letter case and with hyphens for underscores. */
  public <E extends Enum<E>> E choice(String key, E otherwise) {
    Class<E> type = otherwise.getDeclaringClass();
    List<String> names =
        Arrays.stream(type.getEnumConstants())
            .map(constant -> constant.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .toList();
    return parse(
            key,
            "one of " + String.join(", ", names),
            value -> Enum.valueOf(type, value.toUpperCase(Locale.ROOT).replace('-', '_')))
        .orElse(otherwise);
  }

  /** A value that is no secret, through a parser that throws on what it cannot read. */
  public <T> Optional<T> parse(String key, String expected, Function<String, T> parser) {
    try {
      return text(key).map(parser);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new ThawException(
          "The setting %s must be %s, not '%s'.".formatted(label(key), expected, required(key)), e);
    }
  }

  private static boolean parseFlag(String value) {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw new IllegalArgumentException(value);
    };
  }

  /** The keys alone, since values may be secrets. */
  @Override
  public String toString() {
    return "Settings" + values.keySet();
  }
}
