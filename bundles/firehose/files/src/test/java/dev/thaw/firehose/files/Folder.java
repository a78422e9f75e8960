package dev.thaw.firehose.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.thaw.base.Settings;
import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Reading;
import dev.thaw.firehose.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** A test's files, and the source on them. A setting is written {@code key=value}. */
record Folder(Path path) {
  Path write(String name, String text) throws IOException {
    return write(name, text.getBytes(UTF_8));
  }

  Path write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(path.resolve(name).getParent());
    return Files.write(path.resolve(name), bytes);
  }

  void append(String name, String text) throws IOException {
    Files.writeString(path.resolve(name), text, CREATE, APPEND);
  }

  void rename(String from, String to) throws IOException {
    Files.move(path.resolve(from), path.resolve(to));
  }

  Firehose open(String name, Position after, String... settings) throws IOException {
    Map<String, String> all = new HashMap<>(Map.of("path", name, "poll", "5ms"));
    for (String setting : settings) {
      all.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    return new FileFirehoses().open(Settings.of(all, path), after);
  }

  List<Batch> batches(String name, Position after, String... settings) throws IOException {
    try (Firehose firehose = open(name, after, settings)) {
      return Reading.batches(firehose);
    }
  }

  Position end(String name) throws IOException {
    return batches(name, null).getLast().end();
  }

  /** Each row as its map, and each bad record as "!" and its line. */
  List<String> read(String name, String... settings) throws IOException {
    return show(batches(name, null, settings));
  }

  static List<String> show(List<Batch> batches) {
    return batches.stream().flatMap(batch -> batch.entries().stream()).map(Folder::show).toList();
  }

  static String show(Entry entry) {
    return switch (entry) {
      case Row row -> row.toMap().toString();
      case BadRecord bad -> "!" + bad.place().number();
    };
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }
}
