package dev.thaw.shell;

import java.nio.file.Path;
import org.osgi.annotation.versioning.ConsumerType;

/** Teaches {@code thaw verify} a kind of file, such as a pipeline's. Thread-safe. */
@ConsumerType
public interface Verifier {
  /** Whether a path, which need not exist, is of this kind by its name. */
  boolean accepts(Path file);

  /**
   * Checks what the file describes, and writes the verdict, with examples of any difference.
   *
   * @return whether all agrees
   */
  boolean verify(Path file, Console console) throws Exception;
}
