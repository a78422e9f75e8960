package dev.thaw.itest.felix;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.itest.felix.Thaw.Result;
import dev.thaw.itest.felix.Thaw.Server;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerIT {
  @TempDir Path folder;
  private Thaw thaw;

  @BeforeEach
  void install() throws Exception {
    thaw = new Thaw(folder);
  }

  @Test
  void itsOwnerCanAttachAndNothingWarns() throws Exception {
    TestTable.create(folder.resolve("t")).insert(1, 2, 3).deleteByKey(2);
    Path socket = folder.resolve(".thaw/thaw.sock");
    try (Server server = thaw.serve()) {
      assertThat(Files.getPosixFilePermissions(socket))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
      assertThat(attached("thaw:changes t").out()).isEqualTo(thaw.run("changes", "t").out());
      assertThat(attached("thaw:changes nowhere").code()).isEqualTo(1);
      assertThat(server.log().lines()).allMatch(line -> line.contains(" INFO "));
    }
    assertThat(socket).doesNotExist();
    assertThat(attached("lb").err()).startsWith("thaw shell: Cannot attach to " + socket);
  }

  @Test
  void aBundleThatCannotStartIsNamedWithItsReason() throws Exception {
    try (Server server = thaw.serve()) {
      deploy(
          Plugin.build(
              folder, Map.of("Import-Package", "com.absent;version='[2,3)', !org.jspecify.*, *")));
      server.awaitLog(
          "com.example.plugin needs the package com.absent from version 2.0.0 and before 3.0.0");
      assertThat(server.log()).doesNotContain("\tat ");
    }
  }

  @Test
  void aPluginFeedsAPipelineAndItsSecondVersionLosesNoRow() throws Exception {
    TestTable.create(folder.resolve("t")).insert(1, 2, 3).deleteByKey(2).deleteByPosition(3);
    Path first = Plugin.build(folder, Map.of("Bundle-Version", "1.0.0"));
    Path second = Plugin.build(folder, Map.of("Bundle-Version", "2.0.0"));
    int written = append(0);
    try (Server server = thaw.serve()) {
      configure("dev.thaw.operations.cfg", "port = 0");
      configure(
          "dev.thaw.pipeline-users.cfg",
          """
          source = lines
          source.path = ../users.txt
          source.follow = true
          step.hide = mask
          step.hide.column = text
          sink = file
          sink.path = ../users.csv
          """);
      deploy(first);
      awaitRows(written);
      assertThat(attached("thaw:services").out()).contains("lines", "mask", "com.example.plugin");
      String table = folder.resolve("t").toString();
      assertThat(attached("example:hidden " + table).out()).isEqualTo("2 rows are hidden\n");
      assertThat(attached("example:lookup " + table).out()).isEqualTo("2 rows are hidden\n");

      deploy(second);
      while (!server.log().contains("com.example.plugin 2.0.0") && written < 5_000_000) {
        written = append(written);
        Thread.sleep(10);
      }
      written = append(written);
      awaitRows(written);
      assertThat(server.log()).contains("com.example.plugin 2.0.0");
      assertThat(metrics(server)).containsPattern("swaps_total\\{pipeline=\"users\"} [1-9]");
    }
    List<String> rows = Files.readAllLines(folder.resolve("users.csv"));
    assertThat(rows).hasSize(written + 1);
    for (int id = 0; id < written; id++) {
      assertThat(("," + rows.get(id + 1))).endsWith("," + id + ",***");
    }
  }

  private Result attached(String line) throws Exception {
    return thaw.run("shell", "--attach", "-c", line);
  }

  private void deploy(Path jar) throws IOException {
    Files.move(jar, folder.resolve("deploy/plugin.jar"), ATOMIC_MOVE);
  }

  private void configure(String file, String text) throws IOException {
    Files.writeString(folder.resolve("etc").resolve(file), text);
  }

  private int append(int from) throws IOException {
    List<String> lines = IntStream.range(from, from + 100).mapToObj(id -> id + " secret").toList();
    Files.write(folder.resolve("users.txt"), lines, CREATE, APPEND);
    return from + lines.size();
  }

  private void awaitRows(int count) throws Exception {
    Path csv = folder.resolve("users.csv");
    Thaw.eventually(
        count + " rows are stored",
        () -> Files.exists(csv) && Files.readAllLines(csv).size() > count);
  }

  private static String metrics(Server server) throws IOException {
    String address = server.log().replaceFirst("(?s).*/health at (127\\.0\\.0\\.1:\\d+).*", "$1");
    try (var body = URI.create("http://" + address + "/metrics").toURL().openStream()) {
      return new String(body.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
