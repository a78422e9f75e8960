package dev.thaw.itest.bench.changelog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadataParser;

/** A linked copy of a table as it once was, whose later commits appear one at a time, for free. */
final class Replay implements AutoCloseable {
  private final Path original;
  private final Path folder;
  private int version;

  private Replay(BenchTable table, int version) throws IOException {
    this.original = table.folder();
    this.folder = Files.createTempDirectory(original.getParent(), "replay");
    this.version = version - 1;
    Files.createSymbolicLink(folder.resolve("data"), original.resolve("data"));
    Path metadata = Files.createDirectory(folder.resolve("metadata"));
    try (Stream<Path> files = Files.list(original.resolve("metadata"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".avro")).toList()) {
        Files.createLink(metadata.resolve(file.getFileName()), file);
      }
    }
    commit();
  }

  /** With the first {@link History#STEPS} commits to come. */
  static Replay ofFirstCommits(BenchTable table) throws IOException {
    return new Replay(table, 2);
  }

  /** With the last {@link History#STEPS} commits to come. */
  static Replay ofLastCommits(BenchTable table) throws IOException {
    return new Replay(table, CopiedTable.newestVersion(table.folder()) - History.STEPS);
  }

  Path folder() {
    return folder;
  }

  long snapshot() {
    var file = org.apache.iceberg.Files.localInput(folder + "/" + CopiedTable.file(version));
    return TableMetadataParser.read(file).currentSnapshot().snapshotId();
  }

  void commit() throws IOException {
    String next = CopiedTable.file(++version);
    Files.createLink(folder.resolve(next), original.resolve(next));
    Files.move(
        Files.writeString(folder.resolve("hint"), Integer.toString(version)),
        folder.resolve("metadata/version-hint.text"),
        StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    BenchTable.delete(folder);
  }
}
