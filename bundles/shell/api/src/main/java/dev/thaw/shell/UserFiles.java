package dev.thaw.shell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** What the shell keeps in {@code ~/.thaw}, a folder that only its owner can open. */
public final class UserFiles {
  private UserFiles() {}

  /** Where a server listens, and a shell attaches, unless told otherwise. */
  public static Path socket() {
    return folder().resolve("thaw.sock");
  }

  public static Path history() {
    return folder().resolve("history");
  }

  private static Path folder() {
    Path folder =
        Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")), ".thaw");
    try {
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException _) {
      // It is there already, or whoever uses the file will say why it cannot be.
    }
    return folder;
  }
}
