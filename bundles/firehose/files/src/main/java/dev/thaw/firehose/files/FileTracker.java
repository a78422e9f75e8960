package dev.thaw.firehose.files;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.thaw.firehose.Position;
import dev.thaw.firehose.files.Mark.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The files of a source, in the order of reading. A file is known by its identity and its content,
 * not its name, so it is found again when it has been renamed, copied away or compressed.
 */
final class FileTracker {
  /** What is done with a file that is open and has gone from its folder, or has been cut. */
  interface Departures {
    /** Reads what was written to it before it went. */
    void drain(TrackedFile file, OpenFile open) throws IOException;

    /** Deals with its unfinished last record. */
    void abandon(TrackedFile file, OpenFile open);
  }

  private record Arrival(Path path, Stat stat, String sortKey) {}

  private final FileOptions options;
  private final FileListing listing;
  private final List<TrackedFile> files = new ArrayList<>();

  FileTracker(FileOptions options, FileListing listing, List<Mark> marks) {
    this.options = options;
    this.listing = listing;
    marks.forEach(mark -> files.add(new TrackedFile(listing.path(), mark)));
  }

  List<TrackedFile> files() {
    return files;
  }

  /** A rotated file is named before it is begun, since no listing would find it again. */
  Position position() {
    return Mark.join(
        files.stream()
            .filter(file -> file.isBegun() || file.isRotated())
            .map(TrackedFile::markText));
  }

  /** Finds each file again, and takes up new ones. */
  void refresh(Departures departures) throws IOException {
    // Listed first: a file that is rotated in between is then found again before it is new.
    Set<Path> arrivals = new LinkedHashSet<>(listing.files());
    Neighbours neighbours = new Neighbours(listing);
    Set<Long> identities = identities();
    Set<TrackedFile> lost = new LinkedHashSet<>();
    for (TrackedFile file : files) {
      Path before = file.path();
      boolean found = findByIdentity(file, neighbours);
      if (!found && file.open != null && !file.suspect) {
        departures.drain(file, file.open);
      }
      if (!found
          && !findByContent(file, neighbours, identities)
          && !findShortCopy(file, neighbours, identities, departures)) {
        lose(file, identities, departures);
        lost.add(file);
      } else if (!file.path().equals(before)) {
        // It may have been rotated more than once since the last look.
        for (Path rotation : neighbours.rotations(before)) {
          if (Stat.of(rotation).modified() > file.latest.modified()
              && !isBeingCompressed(rotation)) {
            arrivals.add(rotation);
          }
        }
      }
    }
    files.removeAll(lost);
    admit(arrivals);
  }

  private boolean findByIdentity(TrackedFile file, Neighbours neighbours) throws IOException {
    long identity = file.latest.identity();
    Path path = file.path();
    // Asked once: a rename between two looks would pass for a deletion.
    Stat stat = Stat.of(path);
    if (stat.identity() != identity) {
      path = neighbours.renamed(path, identity).orElse(path);
      stat = Stat.of(path);
    }
    if (stat.identity() != identity) {
      return false;
    }
    boolean untouched = stat.equals(file.latest) && !file.suspect;
    if (untouched && path.equals(file.path())) {
      file.confirmed = true;
      return true;
    }
    OpenFile open = file.suspect ? null : file.open;
    boolean intact = untouched || (open != null ? open.isIntact() : holds(path, file));
    if (intact) {
      if (file.suspect) {
        file.close();
      }
      file.foundAt(path, stat);
    } else {
      file.suspect = true;
    }
    return intact;
  }

  private boolean findByContent(TrackedFile file, Neighbours neighbours, Set<Long> identities)
      throws IOException {
    List<Path> candidates = new ArrayList<>(List.of(file.path()));
    candidates.addAll(neighbours.rotations(file.path()));
    for (Path path : candidates) {
      Stat stat = Stat.of(path);
      if (file.isBegun()
          && stat.exists()
          && !identities.contains(stat.identity())
          && holds(path, file)) {
        identities.add(stat.identity());
        file.close();
        file.foundAt(path, stat);
        return true;
      }
    }
    return false;
  }

  /** A file was copied, read further and then cut. Its copy takes its place, with nothing left. */
  private boolean findShortCopy(
      TrackedFile file, Neighbours neighbours, Set<Long> identities, Departures departures)
      throws IOException {
    OpenFile open = file.open;
    if (open == null) {
      return false;
    }
    Path newest = file.path();
    Stat stat = Stat.ABSENT;
    for (Path rotation : neighbours.rotations(file.path())) {
      Stat other = Stat.of(rotation);
      if (other.modified() > stat.modified()
          && !identities.contains(other.identity())
          && !isBeingCompressed(rotation)) {
        newest = rotation;
        stat = other;
      }
    }
    Optional<Progress> end = stat.exists() ? ShortCopy.end(newest, file) : Optional.empty();
    if (end.isPresent()) {
      identities.add(stat.identity());
      departures.abandon(file, open);
      file.close();
      file.foundAt(newest, stat);
      file.advance(end.get(), true);
    }
    return end.isPresent();
  }

  /** A file that is cut or replaced while it is followed starts anew. Nothing else may be lost. */
  private void lose(TrackedFile file, Set<Long> identities, Departures departures)
      throws IOException {
    Stat there = Stat.of(file.path());
    boolean replaced =
        there.exists()
            && (there.identity() == file.latest.identity()
                || !identities.contains(there.identity()));
    if (file.isBegun() && !file.confirmed && replaced) {
      throw file.unreadable(new ChangedException());
    }
    if (file.isBegun() && !replaced && !file.mark().done() && file.open == null) {
      throw file.unreadable(new NoSuchFileException(file.path().toString()));
    }
    if (file.open != null) {
      departures.abandon(file, file.open);
    }
    file.close();
  }

  private void admit(Set<Path> paths) throws IOException {
    files.forEach(file -> paths.remove(file.path()));
    if (paths.isEmpty()) {
      return;
    }
    Set<Long> identities = identities();
    Map<Path, List<TrackedFile>> begun =
        files.stream()
            .filter(TrackedFile::isBegun)
            .collect(groupingBy(file -> FileNames.original(file.path())));
    List<Arrival> arrivals = new ArrayList<>();
    for (Path path : paths) {
      Stat stat = Stat.of(path);
      if (stat.exists()
          && !identities.contains(stat.identity())
          && !(options.follow() && isCopy(path, begun))) {
        arrivals.add(new Arrival(path, stat, FileNames.sortKey(path)));
      }
    }
    arrivals.sort(
        comparing(Arrival::sortKey)
            .thenComparingLong(a -> a.stat().modified())
            .thenComparing(Arrival::path));
    arrivals.forEach(a -> files.add(TrackedFile.unread(listing.path(), a.path(), a.stat())));
  }

  /** Whether a file is the rotated or compressed form of one that is tracked. */
  private boolean isCopy(Path path, Map<Path, List<TrackedFile>> begun) {
    Path original = FileNames.original(path);
    List<Path> sources = List.of(original, FileNames.uncompressed(path));
    return isBeingCompressed(path)
        || begun.getOrDefault(original, List.of()).stream()
            .filter(file -> sources.contains(file.path()))
            .anyMatch(file ->
                holds(path, file) || (FileNames.isRotated(path) && ShortCopy.isAt(path, file)));
  }

  private static boolean isBeingCompressed(Path path) {
    Path plain = FileNames.uncompressed(path);
    return !plain.equals(path) && Files.exists(plain);
  }

  /** Whether the file at a path starts with what has been read of a tracked one. */
  private boolean holds(Path path, TrackedFile file) {
    try (var _ = TextWindow.open(RawInput.file(path), options, file.progress())) {
      return true;
    } catch (IOException _) {
      return !file.isBegun();
    }
  }

  private Set<Long> identities() {
    return files.stream().map(file -> file.latest.identity()).collect(toCollection(HashSet::new));
  }
}
