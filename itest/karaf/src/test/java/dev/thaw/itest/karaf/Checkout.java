package dev.thaw.itest.karaf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** What the build has made. Works inside Karaf and outside it. */
final class Checkout {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private Checkout() {}

  static Path file(String path) {
    return Path.of(System.getProperty("thaw.root"), path).normalize();
  }

  static Path kar() {
    return file("features/target/thaw-" + System.getProperty("thaw.version") + ".kar");
  }

  static String attach(Path karaf, String line) throws IOException, InterruptedException {
    return thaw("shell", "--attach", karaf.toString(), "-c", line);
  }

  /** The output of a call of the start script, which must succeed. */
  static String thaw(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addFirst(file("runtime/felix/target/thaw/bin/thaw").toString());
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("THAW_AOT", "off");
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    assertEquals(err, 0, process.waitFor());
    return out;
  }

  static void eventually(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.call()) {
      assertTrue("Still waiting until " + what, deadline - System.nanoTime() > 0);
      Thread.sleep(100);
    }
  }
}
