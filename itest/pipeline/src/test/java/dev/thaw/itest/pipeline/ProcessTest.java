package dev.thaw.itest.pipeline;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A test that needs the distribution. */
abstract class ProcessTest {
  @TempDir Path folder;

  /** The first call makes the AOT cache, which no kill or limit is meant to hit. */
  @BeforeAll
  static void prepare(@TempDir Path empty) throws Exception {
    assumeTrue(Files.exists(Path.of(Thaw.SCRIPT)), "the distribution is built by mvn package");
    Thaw.run(empty, "--version").success();
  }

  Thaw.Result thaw(String... arguments) throws Exception {
    return Thaw.run(folder, arguments);
  }
}
