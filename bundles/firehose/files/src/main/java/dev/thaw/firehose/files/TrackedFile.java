package dev.thaw.firehose.files;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.files.Mark.Progress;
import dev.thaw.firehose.records.JsonRows;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file of the source, under the name that it has now, and how far it has been read. */
final class TrackedFile {
  private final Path root;
  private Path path;
  private boolean rotated;
  private Mark mark;
  private @Nullable String markText;

  /** What the file system said when it was last asked. */
  Stat latest;

  /** Whether this run has seen the file hold what its mark says. */
  boolean confirmed;

  /** Whether a read has found that it does not. */
  boolean suspect;

  @Nullable OpenFile open;

  TrackedFile(Path root, Mark mark) {
    this.root = root;
    this.path = root.resolve(mark.name()).normalize();
    this.rotated = FileNames.isRotated(path);
    this.mark = mark;
    this.latest = mark.stat();
  }

  static TrackedFile unread(Path root, Path path, Stat stat) {
    return new TrackedFile(
        root, new Mark(root.relativize(path).toString(), stat, Progress.START, false));
  }

  Path path() {
    return path;
  }

  Mark mark() {
    return mark;
  }

  Progress progress() {
    return mark.progress();
  }

  boolean isBegun() {
    return progress().offset() > 0;
  }

  boolean isRotated() {
    return rotated;
  }

  boolean mayHaveMore() {
    return !mark.done() || !latest.equals(mark.stat());
  }

  String markText() {
    if (markText == null) {
      markText = mark.text();
    }
    return markText;
  }

  void advance(Progress progress, boolean done) {
    mark = new Mark(root.relativize(path).toString(), latest, progress, done);
    markText = null;
  }

  void foundAt(Path where, Stat stat) {
    boolean done = mark.done() && stat.equals(mark.stat());
    path = where;
    rotated = FileNames.isRotated(where);
    latest = stat;
    suspect = false;
    confirmed = true;
    advance(progress(), done);
  }

  /** The file, open at its mark. */
  OpenFile open(FileOptions options, JsonRows json) throws IOException {
    if (open == null) {
      if (latest.size() < Content.SIGNATURE && !FileNames.uncompressed(path).equals(path)) {
        throw new EOFException();
      }
      open = OpenFile.at(progress(), path, options, json);
      if (options.follow() && Stat.of(path).identity() != latest.identity()) {
        close();
        throw new NoSuchFileException(path.toString()); // It has been rotated since the last look.
      }
      confirmed = true;
    }
    return open;
  }

  ThawException unreadable(IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "it was removed before all of it was read";
          case AccessDeniedException _ -> "permission is denied";
          case EOFException e
              when e.getMessage() == null || e.getMessage().startsWith("Unexpected") ->
              "its compressed data is cut short";
          default -> ThawException.reason(cause);
        };
    String place = isBegun() ? " from line " + progress().line() : "";
    return new ThawException("Cannot read " + path + place + ": " + reason + ".", cause);
  }

  void close() throws IOException {
    OpenFile closing = open;
    open = null;
    if (closing != null) {
      closing.close();
    }
  }
}
