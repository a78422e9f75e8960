package dev.thaw.itest.bench.startup;

import static dev.thaw.itest.tables.TestTable.keys;

import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.TableUtil;

/** Runs each program in turn, round after round, and prints the median times. */
public final class Bench {
  private record Program(String name, long records, List<String> command, List<Double> seconds) {
    double median() {
      return seconds.stream().sorted().toList().get(seconds.size() / 2);
    }
  }

  private Bench() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path thaw = Path.of(arguments[0]);
    Path work = Files.createTempDirectory("startup");
    TestTable table = TestTable.create(work.resolve("table"));
    table.insert(keys(1, 1000)).deleteByPosition(keys(1, 10)).deleteByKey(keys(11, 20));
    String metadata = TableUtil.metadataFileLocation(table.iceberg());
    Path cache = work.resolve("plain.aot");
    time(plain("training", "-XX:AOTCacheOutput=" + cache, metadata), work, false);

    List<String> changes = List.of(thaw.toString(), "changes", table.path().toString());
    List<Program> programs =
        List.of(
            plain("plain scan", "-Xshare:auto", metadata),
            plain("plain scan with an AOT cache", "-XX:AOTCache=" + cache, metadata),
            new Program("thaw changes", 1020, changes, new ArrayList<>()));
    time(programs.getLast(), work, true);
    for (int round = Integer.parseInt(arguments[1]); round > 0; round--) {
      for (Program program : programs) {
        program.seconds().add(time(program, work, true));
      }
    }
    for (Program program : programs) {
      System.out.printf(
          "%-30s %5.2f s  %4.2f of the plain scan%n",
          program.name(), program.median(), program.median() / programs.getFirst().median());
    }
  }

  private static Program plain(String name, String option, String metadata) {
    List<String> command =
        List.of(
            System.getProperty("java.home") + "/bin/java",
            option,
            "-cp",
            System.getProperty("java.class.path"),
            PlainScan.class.getName(),
            metadata);
    return new Program(name, 980, command, new ArrayList<>());
  }

  private static double time(Program program, Path work, boolean checksOutput)
      throws IOException, InterruptedException {
    Path out = work.resolve("out");
    Path err = work.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder(program.command())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    long start = System.nanoTime();
    int code = builder.start().waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (code != 0 || (checksOutput && records(out) != program.records())) {
      throw new IllegalStateException(program.name() + " went wrong; see " + out + " and " + err);
    }
    return seconds;
  }

  private static long records(Path out) throws IOException {
    return Files.readAllLines(out).stream()
        .filter(l -> l.matches("(?s)(Record\\(|\\{\"op\").*"))
        .count();
  }
}
