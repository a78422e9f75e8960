package dev.thaw.pipeline;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.thaw.base.ThawException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What it takes to keep files in step with a checkpoint, for sinks that write to a disk. */
public final class LocalFiles {
  private LocalFiles() {}

  /** Gives a file new contents: all or nothing, and durably. */
  public static void replace(Path file, byte[] contents) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".draft");
    try (FileChannel channel = FileChannel.open(draft, CREATE, WRITE, TRUNCATE_EXISTING)) {
      Channels.newOutputStream(channel).write(contents);
      channel.force(false);
    }
    Files.move(draft, file, ATOMIC_MOVE);
    syncFolderOf(file);
  }

  /** Makes a file's name durable. */
  public static void syncFolderOf(Path file) throws IOException {
    try (FileChannel folder = FileChannel.open(file.toAbsolutePath().resolveSibling(""), READ)) {
      folder.force(true);
    }
  }

  /** Locks a file until its channel is closed. False if this or another process has it locked. */
  public static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException _) {
      return false;
    }
  }

  /** The bytes at an offset: {@code length} of them, or as many as there are. */
  public static ByteBuffer read(FileChannel channel, long offset, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    int count = 0;
    while (bytes.hasRemaining() && count >= 0) {
      count = channel.read(bytes, offset + bytes.position());
    }
    return bytes.flip();
  }

  /**
   * A failure to write as the outage that it is, if the disk is full or failing.
   *
   * @throws ThawException if the path is at fault, which waiting will not mend
   */
  public static OutageException outage(String what, IOException cause) {
    String fault =
        switch (cause) {
          case AccessDeniedException e -> "permission denied for " + e.getFile();
          case FileAlreadyExistsException e -> e.getFile() + " is not a folder";
          case FileSystemException e when !isFull(e) -> e.getMessage();
          default -> null;
        };
    if (fault != null) {
      throw new ThawException(what + ": " + fault + ".", cause);
    }
    return new OutageException(what, cause);
  }

  /** Java gives ENOSPC and EDQUOT no class of their own. */
  private static boolean isFull(FileSystemException failure) {
    return String.valueOf(failure.getReason()).matches(".*(space|quota).*");
  }
}
