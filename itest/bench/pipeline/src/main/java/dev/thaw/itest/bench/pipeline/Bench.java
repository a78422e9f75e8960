package dev.thaw.itest.bench.pipeline;

import dev.thaw.itest.pipeline.Thaw;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code run [file [TABLE] | swap]}. Works in a new folder under {@code target}. */
public final class Bench {
  private Bench() {}

  public static void main(String[] arguments) throws Exception {
    Path target = Thaw.ROOT.resolve("itest/bench/pipeline/target");
    String only = arguments.length == 0 ? "" : arguments[0];
    Thaw.run(target, "--version").success();
    if (!only.equals("swap")) {
      Path folder = Files.createTempDirectory(target, "file");
      ToFile.measure(
          folder,
          arguments.length > 1 ? Path.of(arguments[1]).toAbsolutePath() : ToFile.table(folder));
    }
    if (!only.equals("file")) {
      SwapPause.measure(Files.createTempDirectory(target, "swap"));
    }
  }

  static double quantile(List<Double> values, double share) {
    return values.stream().sorted().toList().get((int) Math.round(share * (values.size() - 1)));
  }
}
