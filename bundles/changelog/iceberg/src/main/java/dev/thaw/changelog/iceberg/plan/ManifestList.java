package dev.thaw.changelog.iceberg.plan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/**
 * A manifest list in memory. Avro takes a file that is cut short for one with fewer entries, and
 * nothing records a list's length, so its end is checked.
 */
final class ManifestList implements FileIO {
  private static final long serialVersionUID = 1L;
  private static final int MARKER_BYTES = 16;

  private final byte[] bytes;

  private ManifestList(byte[] bytes) {
    this.bytes = bytes;
  }

  static List<ManifestFile> read(Snapshot snapshot, FileIO io) throws IOException {
    if (snapshot.keyId() != null) {
      throw new IOException("it is encrypted, which Thaw does not support");
    }
    if (snapshot.manifestListLocation() == null) {
      return snapshot.allManifests(io);
    }
    try (InputStream in = io.newInputFile(snapshot.manifestListLocation()).newStream();
        ManifestList list = new ManifestList(in.readAllBytes())) {
      // A snapshot keeps its list for ever, and a catch-up reads thousands: ask a copy.
      List<ManifestFile> manifests =
          SnapshotParser.fromJson(SnapshotParser.toJson(snapshot)).allManifests(list);
      if (manifests.isEmpty() ? claimsFiles(snapshot) : !list.endsWithMarker()) {
        throw new IOException("it is truncated");
      }
      return manifests;
    }
  }

  private static boolean claimsFiles(Snapshot snapshot) {
    Map<String, String> summary = snapshot.summary();
    return summary != null
        && !summary.getOrDefault(SnapshotSummary.TOTAL_DATA_FILES_PROP, "0").equals("0");
  }

  /** One random marker ends Avro's header and each block. */
  private boolean endsWithMarker() {
    String text = new String(bytes, ISO_8859_1);
    int last = text.length() - MARKER_BYTES;
    return text.indexOf(text.substring(last)) < last;
  }

  @Override
  public InputFile newInputFile(String location) {
    return new InMemoryInputFile(location, bytes);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void deleteFile(String location) {
    throw new UnsupportedOperationException();
  }
}
