package dev.thaw.firehose.files;

import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a file's name says about it. */
final class FileNames {
  private static final Pattern COMPRESSION = Pattern.compile("(?i)\\.(gz|zst)$");

  /** As in {@code app.jsonl.1} and {@code app.log-20270105}. */
  private static final Pattern ROTATION = Pattern.compile("(?<=\\.[a-zA-Z]{1,9})[.-]\\d[-\\d_T]*$");

  private static final Pattern DIGITS = Pattern.compile("\\d{1,20}");

  private FileNames() {}

  static FileFormat format(Path file) {
    String name = original(file).toString().toLowerCase(Locale.ROOT);
    return switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
      case ".csv" -> FileFormat.CSV;
      case ".tsv" -> FileFormat.TSV;
      case ".json" -> FileFormat.JSON;
      case ".jsonl", ".ndjson" -> FileFormat.JSONL;
      default -> FileFormat.AUTO;
    };
  }

  static Path uncompressed(Path file) {
    return without(COMPRESSION, file);
  }

  /** The path that a file had before it was rotated and compressed. */
  static Path original(Path file) {
    return without(ROTATION, uncompressed(file));
  }

  static boolean isRotated(Path file) {
    return !original(file).equals(uncompressed(file));
  }

  /** Temporary files, the markers of Hadoop's writers, and an office program's locks. */
  static boolean isHidden(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.startsWith(".") || name.startsWith("_") || name.startsWith("~$");
  }

  /** Text by which {@code part-9} sorts before {@code part-10}. */
  static String sortKey(Path file) {
    return DIGITS
        .matcher(original(file).toString())
        .replaceAll(digits -> "0".repeat(20 - digits.group().length()) + digits.group());
  }

  private static Path without(Pattern suffix, Path file) {
    var name = suffix.matcher(String.valueOf(file.getFileName()));
    return name.find() ? file.resolveSibling(name.replaceFirst("")) : file;
  }
}
