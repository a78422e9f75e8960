package dev.thaw.changelog.tables;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** Iceberg's locations. They look like URIs, but are plain text and never decoded. */
final class Locations {
  private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+://");

  private Locations() {}

  /** One spelling for each place: a bare path for a local file, and {@code s3://} for S3. */
  static String canonical(String location) {
    if (location.startsWith("file:")) {
      int start = location.startsWith("file://localhost/") ? 16 : 5;
      while (location.startsWith("//", start)) {
        start++;
      }
      return location.substring(start);
    }
    if (location.startsWith("s3a://") || location.startsWith("s3n://")) {
      return "s3" + location.substring(3);
    }
    return location.startsWith("./") ? location.substring(2) : location;
  }

  /** The canonical form of what a person typed, with a relative path starting at a directory. */
  static String resolve(String typed, Path directory) {
    String location = canonical(typed);
    if (!isLocal(location)) {
      return location.replaceFirst("/+$", "");
    }
    Path path =
        location.startsWith("~/")
            ? Path.of(System.getProperty("user.home"), location.substring(2))
            : directory.resolve(location);
    // Where a link is followed by "..", only the file system knows what the path means.
    return (location.contains("..") ? path : path.normalize()).toAbsolutePath().toString();
  }

  static boolean isLocal(String location) {
    return location.startsWith("/")
        || location.startsWith("file:")
        || !SCHEME.matcher(location).lookingAt();
  }

  static Path path(String location) {
    return Path.of(canonical(location));
  }

  static boolean isUnder(String location, String folder) {
    return location.startsWith(folder) && location.startsWith("/", folder.length());
  }

  static String parent(String location) {
    return location.substring(0, Math.max(0, location.lastIndexOf('/')));
  }

  static String name(String location) {
    return location.substring(location.lastIndexOf('/') + 1);
  }
}
