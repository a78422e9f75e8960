package dev.thaw.shell.changelog;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.thaw.base.ThawException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A file that is written beside its place, and takes that place only when it is whole. */
final class ReplacedFile implements Closeable {
  private final Path target;
  private final @Nullable Path draft;
  private final FileChannel channel;

  private ReplacedFile(Path target, @Nullable Path draft, FileChannel channel) {
    this.target = target;
    this.draft = draft;
    this.channel = channel;
  }

  /** A link is followed, and a device or a pipe is written directly. */
  static ReplacedFile open(Path path) {
    try {
      if (Files.isDirectory(path)) {
        throw new ThawException("Cannot write to " + path + ": it is a folder.");
      }
      boolean exists = Files.exists(path);
      if (exists && !Files.isRegularFile(path)) {
        return new ReplacedFile(path, null, FileChannel.open(path, WRITE, APPEND));
      }
      if (exists && !Files.isWritable(path)) {
        throw new AccessDeniedException(path.toString());
      }
      Path target = exists ? path.toRealPath() : path;
      String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
      Path draft = target.resolveSibling(".thaw-" + unique + ".tmp");
      ReplacedFile file =
          new ReplacedFile(target, draft, FileChannel.open(draft, WRITE, CREATE_NEW));
      if (exists && Files.getFileAttributeView(draft, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      return file;
    } catch (NoSuchFileException e) {
      throw new ThawException("Cannot write to " + path + ": its folder does not exist.", e);
    } catch (AccessDeniedException e) {
      throw new ThawException("Cannot write to " + path + ": permission denied.", e);
    } catch (IOException e) {
      throw ThawException.because("Cannot write to " + path, e);
    }
  }

  OutputStream out() {
    return Channels.newOutputStream(channel);
  }

  void commit() throws IOException {
    if (draft != null) {
      channel.force(false);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      if (draft != null) {
        Files.deleteIfExists(draft);
      }
    }
  }
}
