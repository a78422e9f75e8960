package dev.thaw.firehose.files;

import dev.thaw.base.ThawException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;
import java.util.stream.StreamSupport;

/** The files that the setting {@code path} stands for. */
final class FileListing {
  static final String STANDARD_INPUT = "-";

  private final FileOptions options;
  private final Path path;

  FileListing(FileOptions options) {
    this.options = options;
    this.path = options.settings().path(FileOptions.PATH.name()).normalize();
  }

  static boolean isPattern(String text) {
    return text.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0);
  }

  Path path() {
    return path;
  }

  /** A file as messages name it. */
  String name(Path file) {
    Path directory = options.settings().directory().normalize();
    return (file.startsWith(directory) ? directory.relativize(file) : file).toString();
  }

  boolean isStandardInput() {
    return options.settings().required(FileOptions.PATH.name()).equals(STANDARD_INPUT);
  }

  /** Whether it can be read only once, as a pipe. */
  boolean isStream() {
    return isStandardInput()
        || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
  }

  /** The files that are there now. A name that exists is never taken for a pattern. */
  List<Path> files() throws IOException {
    if (Files.isRegularFile(path)) {
      return List.of(path);
    }
    Optional<Search> search = search();
    return search.isEmpty() ? List.of() : walk(search.get());
  }

  /** Whether {@link #files} would have a file, once that is there. */
  boolean wouldList(Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    return absolute.equals(path.toAbsolutePath())
        || (!Files.isRegularFile(path) && search().filter(s -> s.finds(absolute)).isPresent());
  }

  private record Search(Path root, int depth, Predicate<Path> wanted) {
    boolean finds(Path absolute) {
      Path below = root.toAbsolutePath().relativize(absolute);
      return absolute.startsWith(root.toAbsolutePath())
          && StreamSupport.stream(below.spliterator(), false).noneMatch(FileNames::isHidden)
          && wanted.test(root.resolve(below));
    }
  }

  private Optional<Search> search() {
    if (Files.isDirectory(path)) {
      boolean any = options.format() != FileFormat.AUTO;
      return Optional.of(
          new Search(
              path, Integer.MAX_VALUE, file -> any || FileNames.format(file) != FileFormat.AUTO));
    }
    Path root = path;
    while (!Files.isDirectory(root) && root.getParent() != null) {
      root = root.getParent();
    }
    return matches(root, root.relativize(path));
  }

  /** Why there are no files. */
  ThawException nothingFound() {
    String name = options.settings().required(FileOptions.PATH.name());
    if (Files.isDirectory(path)) {
      return new ThawException(
          "The folder %s has no .csv, .tsv, .json, .jsonl or .ndjson file. A glob reads others."
              .formatted(name));
    }
    return new ThawException((isPattern(name) ? "No file matches " : "No such file: ") + name);
  }

  private static Optional<Search> matches(Path root, Path pattern) {
    String glob = pattern.toString().replace(root.getFileSystem().getSeparator(), "/");
    if (!isPattern(glob)) {
      return Optional.empty();
    }
    try {
      // As in a shell, **/ also stands for no folder at all.
      PathMatcher matcher =
          root.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
      int depth = glob.contains("**") ? Integer.MAX_VALUE : pattern.getNameCount();
      return Optional.of(new Search(root, depth, file -> matcher.matches(root.relativize(file))));
    } catch (PatternSyntaxException e) {
      throw new ThawException("%s is not a valid glob: %s.".formatted(glob, e.getDescription()), e);
    }
  }

  private static List<Path> walk(Search search) throws IOException {
    Path root = search.root();
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        search.depth(),
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return FileNames.isHidden(folder) && !folder.equals(root)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()
                && !FileNames.isHidden(file)
                && search.wanted().test(file)) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            return e instanceof NoSuchFileException
                ? FileVisitResult.CONTINUE
                : super.visitFileFailed(file, e);
          }
        });
    return files;
  }
}
