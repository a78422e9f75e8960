package dev.thaw.itest.felix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.itest.tables.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainJavaIT {
  @Test
  void theManualsProgramPrintsTheChanges(@TempDir Path folder) throws Exception {
    String manual = Files.readString(Plugin.DOCS.resolve("containers.md"));
    Path program = folder.resolve("Changes.java");
    Files.writeString(program, manual.replaceFirst("(?s).*```java\n(.*?)```.*", "$1"));
    Path table = TestTable.create(folder.resolve("t")).insert(1, 2, 3).deleteByKey(2).path();
    String home = System.getProperty("thaw.distribution");
    String classPath = home + "/lib/*:" + home + "/bundles/*";

    Process java =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                classPath,
                program.toString(),
                table.toString())
            .redirectError(folder.resolve("err").toFile())
            .start();
    String out = new String(java.getInputStream().readAllBytes(), UTF_8);
    assertThat(Thaw.end(java)).as(Files.readString(folder.resolve("err"))).isZero();
    assertThat(out.lines()).hasSize(4).last().asString().containsIgnoringCase("delete");
  }
}
