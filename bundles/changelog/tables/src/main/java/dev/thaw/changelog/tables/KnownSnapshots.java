package dev.thaw.changelog.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * A parsed metadata file, which spares the next one most of its parsing. Snapshots are nearly all
 * of a large file, and a commit repeats them byte for byte before it adds its own.
 */
final class KnownSnapshots {
  /** A snapshot keeps every manifest list read through it, so none is reused for ever. */
  private static final int MOST_REUSES = 64;

  /** The bytes from after the array's bracket to the end of its last snapshot. */
  private record Span(int start, int end) {}

  private final byte[] json;
  private final TableMetadata metadata;
  private final @Nullable Span span;
  private final int reuses;

  KnownSnapshots(byte[] json, TableMetadata metadata) {
    this(json, metadata, null, 0);
  }

  private KnownSnapshots(byte[] json, TableMetadata metadata, @Nullable Span span, int reuses) {
    this.json = json;
    this.metadata = metadata;
    this.span = span;
    this.reuses = reuses;
  }

  TableMetadata metadata() {
    return metadata;
  }

  /** A later file of the table, or null if it has to be parsed whole. */
  @Nullable KnownSnapshots extend(String location, byte[] later) {
    if (reuses == MOST_REUSES || metadata.refs().isEmpty()) {
      return null;
    }
    try {
      Span old = span == null ? Scan.span(json, 0) : span;
      int length = old.end() - old.start();
      int start = Scan.start(later);
      if (start + length > later.length
          || !Arrays.equals(json, old.start(), old.end(), later, start, start + length)) {
        return null;
      }
      TableMetadata extended = parse(location, later, new Span(start, start + length));
      return extended.formatVersion() == metadata.formatVersion()
          ? new KnownSnapshots(later, extended, Scan.span(later, length), reuses + 1)
          : null;
    } catch (RuntimeException e) {
      // A reference has moved to an old snapshot, or the file is damaged: the full parse knows.
      return null;
    }
  }

  /** Parses the file with the known snapshots cut out, but for those that references need. */
  private TableMetadata parse(String location, byte[] later, Span known) {
    List<String> referenced =
        metadata.refs().values().stream()
            .map(SnapshotRef::snapshotId)
            .distinct()
            .map(id -> SnapshotParser.toJson(metadata.snapshot(id), false))
            .toList();
    TableMetadata slim =
        TableMetadataParser.fromJson(
            location,
            new String(later, 0, known.start(), UTF_8)
                + String.join(",", referenced)
                + new String(later, known.end(), later.length - known.end(), UTF_8));
    List<Snapshot> all = new ArrayList<>(metadata.snapshots());
    all.addAll(slim.snapshots().subList(referenced.size(), slim.snapshots().size()));
    TableMetadata whole =
        TableMetadata.buildFrom(slim)
            .withMetadataLocation(location)
            .setSnapshotsSupplier(() -> all)
            .build();
    if (whole.snapshots().size() != all.size()) {
      throw new IllegalStateException("A snapshot is newer than the table's sequence number");
    }
    return whole;
  }

  /** A class of its own, so that a table that is read once loads no second JSON parser. */
  private static final class Scan {
    private static final JsonFactory JSON = new JsonFactory();
    private static final byte[] EMPTY = {'['};
    private static final byte[] AFTER_ELEMENT = {'[', '{', '}'};

    static int start(byte[] json) {
      try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
        parser.nextToken();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
          if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("snapshots")) {
            return (int) parser.currentLocation().getByteOffset();
          }
          parser.skipChildren();
        }
      }
      throw new IllegalArgumentException("No snapshots");
    }

    /** The snapshots of a file, whose first {@code known} bytes of them need no scanning. */
    static Span span(byte[] json, int known) {
      int start = start(json);
      int from = start + known;
      byte[] lead = known == 0 ? EMPTY : AFTER_ELEMENT;
      SequenceInputStream rest =
          new SequenceInputStream(
              new ByteArrayInputStream(lead),
              new ByteArrayInputStream(json, from, json.length - from));
      long end = lead.length;
      try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), rest)) {
        parser.nextToken();
        while (parser.nextToken() == JsonToken.START_OBJECT) {
          end = parser.skipChildren().currentLocation().getByteOffset();
        }
      }
      return new Span(start, from + (int) end - lead.length);
    }
  }
}
