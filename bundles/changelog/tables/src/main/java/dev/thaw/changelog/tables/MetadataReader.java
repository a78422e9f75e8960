package dev.thaw.changelog.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.ThawException;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/** Reads the successive metadata files of one table. For one thread at a time. */
final class MetadataReader {
  private static final int NEWEST_FORMAT = 3;
  private static final int LARGEST_FILE = 1 << 30;

  private final FileIO io;
  private @Nullable KnownSnapshots known;

  MetadataReader(FileIO io) {
    this.io = io;
  }

  TableMetadata read(String location) {
    byte[] json = bytes(io, location);
    KnownSnapshots next = known == null ? null : known.extend(location, json);
    known = next == null ? new KnownSnapshots(json, parse(location, json)) : next;
    return known.metadata();
  }

  private static TableMetadata parse(String location, byte[] json) {
    String text = new String(json, UTF_8);
    try {
      TableMetadata metadata = TableMetadataParser.fromJson(location, text);
      requireFormat(metadata.formatVersion(), location);
      return metadata;
    } catch (RuntimeException e) {
      // A later format is named as the cause, whatever the parser tripped over first.
      Matcher version = Pattern.compile("\"format-version\"\\s*:\\s*(\\d{1,9})").matcher(text);
      if (version.find()) {
        requireFormat(Integer.parseInt(version.group(1)), location);
      }
      throw ThawException.because("The metadata file " + location + " is damaged", e);
    }
  }

  static void requireFormat(int version, String table) {
    if (version > NEWEST_FORMAT) {
      throw new ThawException(
          "Cannot read %s: it has Iceberg format v%d, and Thaw reads v1 to v%d."
              .formatted(table, version, NEWEST_FORMAT));
    }
  }

  /** A whole file, unpacked if its name says so. */
  static byte[] bytes(FileIO io, String location) {
    boolean packed = location.endsWith(".gz") || location.endsWith(".gz.metadata.json");
    try (InputStream file = io.newInputFile(location).newStream();
        InputStream in = packed ? new GZIPInputStream(file, 1 << 16) : file) {
      byte[] bytes = in.readNBytes(LARGEST_FILE);
      if (bytes.length == LARGEST_FILE) {
        throw new ThawException("Cannot read " + location + ": it holds 1 GiB or more.");
      }
      return bytes;
    } catch (IOException e) {
      throw ThawException.because("Cannot read " + location, e);
    }
  }
}
