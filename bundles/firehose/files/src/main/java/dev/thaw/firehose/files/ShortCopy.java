package dev.thaw.firehose.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.firehose.files.Mark.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/**
 * Tells a copy that ends before the place to which its original has been read: one that is half
 * written, or was made before the last lines came. The original may have been truncated since, so
 * the copy is compared with the first bytes that were read of it.
 */
final class ShortCopy {
  private ShortCopy() {}

  static boolean isAt(Path path, TrackedFile original) {
    try {
      boolean plain = FileNames.uncompressed(path).equals(path);
      if (plain && Stat.of(path).size() >= original.progress().offset()) {
        return false;
      }
      byte[] read =
          original.open != null ? original.open.firstBytes() : firstBytes(original.path());
      byte[] copied = firstBytes(path);
      return copied.length <= read.length
          && Arrays.equals(copied, Arrays.copyOf(read, copied.length));
    } catch (IOException _) {
      return false;
    }
  }

  /** The end of the file at a path, if it is such a copy and not empty. */
  static Optional<Progress> end(Path path, TrackedFile original) {
    if (!isAt(path, original)) {
      return Optional.empty();
    }
    Digest digest = new Digest();
    try (RawInput raw = RawInput.file(path);
        InputStream in = Content.of(raw, UTF_8).bytes()) {
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        digest.update(buffer, count);
      }
    } catch (IOException _) {
      return Optional.empty();
    }
    Progress read = original.progress();
    return digest.length() > 0 && digest.length() < read.offset()
        ? Optional.of(
            new Progress(digest.length(), digest.value(), read.line(), read.format(), read.state()))
        : Optional.empty();
  }

  private static byte[] firstBytes(Path path) throws IOException {
    try (RawInput raw = RawInput.file(path);
        InputStream in = Content.of(raw, UTF_8).bytes()) {
      return in.readNBytes(Digest.FIRST_BYTES);
    }
  }
}
