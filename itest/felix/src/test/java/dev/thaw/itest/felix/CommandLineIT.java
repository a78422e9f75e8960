package dev.thaw.itest.felix;

import static dev.thaw.itest.tables.TestTable.keys;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.itest.felix.Thaw.Result;
import dev.thaw.itest.tables.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineIT {
  @TempDir Path folder;
  private Thaw thaw;

  @BeforeEach
  void install() throws Exception {
    thaw = new Thaw(folder);
  }

  @AfterEach
  void noContainerIsLeftBehind() {
    assertThat(folder.resolve("tmp")).isDirectoryNotContaining("glob:**/thaw-*");
  }

  @Test
  void everyCommandStartsAndHasHelpWithAnExample() throws Exception {
    List<String> commands = thaw.run("--complete").out().lines().toList();
    Result overview = thaw.run("--help");
    assertThat(commands).contains("changes", "demo", "deleted", "history", "serve", "shell");
    assertThat(overview.err()).isEmpty();
    for (String command : commands) {
      assertThat(overview.out()).contains("\n  " + command + " ");
      assertThat(thaw.run(command, "--help").out()).contains("Usage: thaw " + command, "Example");
    }
  }

  @Test
  void changesAreTheSameWithEitherReaderAndInGogo() throws Exception {
    TestTable.create(folder.resolve("café")).insert(1, 2, 3).deleteByKey(2);
    thaw.environment.put("LC_ALL", "C");
    Result columnar = thaw.run("changes", "café");
    assertThat(columnar.out().lines()).hasSize(4);
    assertThat(thaw.feed("thaw:changes café\n", "shell").out()).isEqualTo(columnar.out());
    thaw.environment.put("THAW_WITHOUT", "dev.thaw.deletes.columnar");
    assertThat(thaw.run("changes", "café").out()).isEqualTo(columnar.out());
    assertThat(thaw.feed("lb -s\n", "shell").out()).contains("generic").doesNotContain("columnar");
  }

  @Test
  void theAotCacheIsMadeAndLinksTheBundlesOfChanges() throws Exception {
    assertThat(thaw.run("demo", "--keep", "t").code()).isZero();
    thaw.environment.merge("JAVA_OPTS", " -Xlog:class+load:file=classes.log", String::concat);
    assertThat(thaw.run("changes", "t").code()).isZero();
    assertThat(Files.readAllLines(folder.resolve("classes.log")))
        .filteredOn(line -> line.contains(" dev.thaw.changelog.iceberg.IcebergChangelogs$$Lambda"))
        .isNotEmpty()
        .allMatch(line -> line.contains("source: shared objects file"));
  }

  @Test
  void mistakesGetOneLineAndTheirExitCode() throws Exception {
    assertThat(thaw.run("chnages"))
        .isEqualTo(new Result(2, "", "thaw: Unknown command chnages. Did you mean changes?\n"));
    Result missing = thaw.run("changes", "nowhere");
    assertThat(missing.code()).isEqualTo(1);
    assertThat(missing.err().lines()).singleElement().asString().contains("nowhere");
  }

  @Test
  void aJavaThatIsTooOldIsNamed() throws Exception {
    Path java = Files.createDirectories(folder.resolve("old/bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho '    java.specification.version = 17' >&2\n");
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
    thaw.environment.put("JAVA_HOME", folder.resolve("old").toString());
    Result result = thaw.run("demo");
    assertThat(result.code()).isEqualTo(1);
    assertThat(result.err()).contains("Java 25 or later is needed", "is 17");
  }

  @Test
  void aClosedPipeEndsTheRunQuietly() throws Exception {
    TestTable.create(folder.resolve("t")).insert(keys(1, 20_000));
    Path err = folder.resolve("err");
    Process process = thaw.process("changes", "t").redirectError(err.toFile()).start();
    assertThat(process.getInputStream().read()).isEqualTo('{');
    process.getInputStream().close();
    assertThat(Thaw.end(process)).isEqualTo(141);
    assertThat(err).isEmptyFile();
  }

  @Test
  void sigtermEndsAScriptThatIsWaitingAndIsNoSuccess() throws Exception {
    Process process = thaw.process("shell").start();
    process.getOutputStream().write("echo ready\nsleep 1h\n".getBytes(UTF_8));
    process.getOutputStream().flush();
    assertThat(process.inputReader().readLine()).isEqualTo("ready");
    process.toHandle().destroy();
    assertThat(Thaw.end(process)).isEqualTo(143);
  }

  @Test
  void aScriptGoesOnAfterAFailureAndExitsWithItsCode() throws Exception {
    String script = "\uFEFF# a comment\r\nthaw:changes nowhere\r\necho \"two\nlines\"\n";
    Result result = thaw.feed(script, "shell");
    assertThat(result.code()).isEqualTo(1);
    assertThat(result.out()).isEqualTo("two\nlines\n");
    assertThat(result.err().lines()).singleElement().asString().startsWith("thaw:changes: ");
    assertThat(thaw.feed(script, "shell", "--stop-on-error").out()).isEmpty();
    assertThat(thaw.feed("echo \"open\n", "shell").code()).isEqualTo(2);
  }

  @Test
  void theArchiveHasAnIndexAndLicences() throws Exception {
    Path home = Thaw.installation();
    assertThat(home.resolve("index.xml"))
        .content()
        .contains("bundles/dev.thaw.deletes.generic.jar");
    assertThat(home.resolve("licenses/iceberg-core/LICENSE")).isNotEmptyFile();
  }
}
