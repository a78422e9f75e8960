package dev.thaw.firehose.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where a file may have gone. Each folder is listed once, when first asked about. */
final class Neighbours {
  private final Set<Path> listed = new HashSet<>();
  private final Map<Long, Path> byIdentity = new HashMap<>();
  private final Map<Path, List<Path>> byOriginal = new HashMap<>();
  private final FileListing source;
  private boolean sourceListed;

  Neighbours(FileListing source) {
    this.source = source;
  }

  /** The path that a file has now, in its folder or anywhere in the source. */
  Optional<Path> renamed(Path file, long identity) throws IOException {
    list(file.resolveSibling(""));
    if (!byIdentity.containsKey(identity) && !sourceListed) {
      sourceListed = true;
      for (Path other : source.files()) {
        byIdentity.putIfAbsent(Stat.of(other).identity(), other);
      }
    }
    return Optional.ofNullable(byIdentity.get(identity));
  }

  /** The rotated and compressed files of the same original name. */
  List<Path> rotations(Path file) throws IOException {
    list(file.resolveSibling(""));
    return byOriginal.getOrDefault(FileNames.original(file), List.of());
  }

  private void list(Path folder) throws IOException {
    if (!listed.add(folder)) {
      return;
    }
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        byIdentity.put(Stat.of(file).identity(), file);
        Path original = FileNames.original(file);
        if (!original.equals(file)) {
          byOriginal.computeIfAbsent(original, _ -> new ArrayList<>()).add(file);
        }
      }
    } catch (NoSuchFileException _) {
      // Its files went with it.
    }
  }
}
