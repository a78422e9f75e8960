package dev.thaw.firehose.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.firehose.records.ColumnTypes;
import dev.thaw.firehose.records.Limits;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The settings of the source, checked.
 *
 * @param header the header's line, or {@link #NO_HEADER}; empty if it is to be found
 * @param settle zero for never
 */
record FileOptions(
    Settings settings,
    FileFormat format,
    Charset charset,
    Optional<Character> delimiter,
    Optional<Integer> header,
    Optional<Boolean> trim,
    boolean follow,
    Duration poll,
    Duration settle,
    ColumnTypes types,
    Limits limits) {
  static final int NO_HEADER = 0;

  static final Setting PATH =
      Setting.shaping("path", "A file, a folder, a glob, or - for standard input.");
  static final Setting FORMAT =
      Setting.shaping("format", "csv, tsv, json or jsonl. Default: by extension, else by content.");
  static final Setting ENCODING =
      Setting.of("encoding", "The encoding of a file with no byte order mark. Default: UTF-8.");
  static final Setting DELIMITER =
      Setting.shaping("delimiter", "One character, tab or space. Default: found in each file.");
  static final Setting HEADER =
      Setting.shaping("header", "The header's line number, or none. Default: found in each file.");
  static final Setting TRIM =
      Setting.of(
          "trim", "Whether to drop spaces around cells. Default: if one follows each delimiter.");
  static final Setting FOLLOW =
      Setting.of("follow", "Whether to wait for new files and lines. Default: false.");
  static final Setting POLL = Setting.of("poll", "How often to look for them. Default: 200ms.");
  static final Setting SETTLE =
      Setting.of(
          "settle", "How long until a followed file's unended last line counts. Default: never.");
  static final List<Setting> SETTINGS =
      Stream.of(
              List.of(PATH, FORMAT, ENCODING, DELIMITER, HEADER, TRIM, FOLLOW, POLL, SETTLE),
              ColumnTypes.SETTINGS,
              Limits.SETTINGS)
          .flatMap(List::stream)
          .toList();

  static FileOptions of(Settings settings) {
    boolean tab = "\t".equals(settings.asMap().get(DELIMITER.name()));
    return new FileOptions(
        settings,
        settings.choice(FORMAT.name(), FileFormat.AUTO),
        settings
            .parse(ENCODING.name(), "an encoding such as windows-1252", FileOptions::charset)
            .orElse(UTF_8),
        tab
            ? Optional.of('\t')
            : settings.parse(
                DELIMITER.name(), "one character, tab or space", FileOptions::delimiter),
        settings.parse(HEADER.name(), "a line number or none", FileOptions::header),
        settings.text(TRIM.name()).map(_ -> settings.flag(TRIM.name(), false)),
        settings.flag(FOLLOW.name(), false),
        settings.duration(POLL.name(), Duration.ofMillis(200)),
        settings.duration(SETTLE.name(), Duration.ZERO),
        new ColumnTypes(settings, false),
        new Limits(settings));
  }

  String label(Setting setting) {
    return settings.label(setting.name());
  }

  /** Reading starts in the middle of a file, so an encoding must not switch between modes. */
  private static Charset charset(String name) {
    Charset charset = Charset.forName(name);
    if (!charset.canEncode() || charset.name().contains("2022")) {
      throw new IllegalArgumentException(name);
    }
    return charset;
  }

  private static char delimiter(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "tab", "\\t" -> '\t';
      case "space" -> ' ';
      case "comma" -> ',';
      case "semicolon" -> ';';
      case "pipe" -> '|';
      case String one when one.length() == 1 && !one.equals("\"") -> text.charAt(0);
      default -> throw new IllegalArgumentException(text);
    };
  }

  private static int header(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "none", "no", "false" -> NO_HEADER;
      case "yes", "true" -> 1;
      default -> Math.toIntExact(Long.parseUnsignedLong(text));
    };
  }
}
