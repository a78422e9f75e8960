package dev.thaw.firehose.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * What the file system says of a file.
 *
 * @param identity stays the same when the file is renamed; it includes the time of creation,
 *     because a new file soon gets the inode of a deleted one
 * @param modified in microseconds since 1970
 */
record Stat(long identity, long size, long modified) {
  static final Stat ABSENT = new Stat(0, -1, 0);

  static Stat of(Path file) throws IOException {
    try {
      BasicFileAttributes is = Files.readAttributes(file, BasicFileAttributes.class);
      long key = String.valueOf(is.fileKey()).hashCode();
      return new Stat(
          (key << 32) ^ is.creationTime().to(TimeUnit.NANOSECONDS),
          is.size(),
          is.lastModifiedTime().to(TimeUnit.MICROSECONDS));
    } catch (NoSuchFileException _) {
      return ABSENT;
    }
  }

  boolean exists() {
    return size >= 0;
  }

  boolean isUnchangedFor(Duration time) {
    return System.currentTimeMillis() - modified / 1000 >= time.toMillis();
  }
}
