package dev.thaw.sink.file;

import dev.thaw.base.ThawException;
import dev.thaw.pipeline.LocalFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * What is known about an output file, kept in a small file of its own.
 *
 * @param length how many of its bytes are committed
 * @param fingerprint a checksum of the first and the last of those
 * @param header the column names that its end stands under
 * @param opening the first bytes of the transaction that is open, in hexadecimal, or null
 */
record Ledger(
    String pipeline,
    long length,
    long fingerprint,
    List<String> header,
    @Nullable String checkpoint,
    @Nullable String opening) {
  private static final String FORMAT = "thaw-file-sink";
  private static final String VERSION = "1";

  static Ledger empty(String pipeline) {
    return new Ledger(pipeline, 0, 0, List.of(), null, null);
  }

  static Ledger read(Path file) throws IOException {
    Properties entries = new Properties();
    try (InputStream in = Files.newInputStream(file)) {
      entries.load(in);
      if (!VERSION.equals(entries.getProperty(FORMAT))) {
        throw new IllegalArgumentException("Another format");
      }
      List<String> header = new ArrayList<>();
      while (entries.containsKey("header." + header.size())) {
        header.add(entries.getProperty("header." + header.size(), ""));
      }

      return new Ledger(
          entries.getProperty("pipeline", ""),
          Long.parseLong(entries.getProperty("length", "")),
          Long.parseLong(entries.getProperty("fingerprint", "")),
          header,
          entries.getProperty("checkpoint"),
          entries.getProperty("opening"));
    } catch (IllegalArgumentException e) {
      throw new ThawException(
          file
              + " is no checkpoint that this Thaw can read. To start over, move it and the output away.",
          e);
    }
  }

  Ledger withOpening(@Nullable String bytes) {
    return new Ledger(pipeline, length, fingerprint, header, checkpoint, bytes);
  }

  void write(Path file) throws IOException {
    Properties entries = new Properties();
    entries.setProperty(FORMAT, VERSION);
    entries.setProperty("pipeline", pipeline);
    entries.setProperty("length", Long.toString(length));
    entries.setProperty("fingerprint", Long.toString(fingerprint));
    for (int i = 0; i < header.size(); i++) {
      entries.setProperty("header." + i, header.get(i));
    }
    if (checkpoint != null) {
      entries.setProperty("checkpoint", checkpoint);
    }
    if (opening != null) {
      entries.setProperty("opening", opening);
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    entries.store(text, null);
    LocalFiles.replace(file, text.toByteArray());
  }
}
