package com.example.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Origins;
import dev.thaw.firehose.Place;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Supply;
import dev.thaw.firehose.Type;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Makes batches of a file's complete lines. {@code BufferedFirehose} does the rest. */
record Lines(Path file, boolean follow, long start) implements Supply {
  private static final int CHUNK = 64 << 10;
  private static final RowSchema SCHEMA =
      new RowSchema(
          List.of(Field.of("id", Type.Simple.LONG), Field.of("text", Type.Simple.STRING)),
          List.of("id"));

  private record Texts(List<String> lines, List<Place> places) implements Origins {
    @Override
    public String raw(int index) {
      return lines.get(index);
    }

    @Override
    public Place place(int index) {
      return places.get(index);
    }
  }

  @Override
  public void run(Outlet outlet) throws IOException, InterruptedException {
    long offset = start;
    while (true) {
      byte[] chunk = read(offset);
      Texts texts = new Texts(new ArrayList<>(), new ArrayList<>());
      List<Entry> entries = new ArrayList<>();
      int used = 0;
      for (int end = 0; end < chunk.length; end++) {
        if (chunk[end] == '\n') {
          texts.lines().add(new String(chunk, used, end - used, UTF_8).strip());
          texts.places().add(new Place(file.toString(), "offset", offset + used));
          entries.add(parse(texts.lines().getLast(), texts.places().getLast()));
          used = end + 1;
        }
      }
      offset += used;
      if (used > 0) {
        Position end = new Position("lines:" + offset);
        outlet.put(new Batch(SCHEMA, entries, texts, end, true, null, 8L * used));
      } else if (chunk.length == CHUNK || (chunk.length > 0 && !follow)) {
        throw new ThawException(file + ": the line at offset " + offset + " does not end.");
      } else if (follow) {
        Thread.sleep(Duration.ofMillis(20));
      } else {
        return;
      }
    }
  }

  private byte[] read(long offset) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(offset);
      return in.readNBytes(CHUNK);
    }
  }

  private static Entry parse(String line, Place place) {
    String[] parts = line.split(" ", 2);
    return parts.length == 2 && parts[0].matches("\\d{1,18}")
        ? new Row(SCHEMA, Op.INSERT, new Object[] {Long.valueOf(parts[0]), parts[1]})
        : new BadRecord(line, place, "Expected an id, a space and a text.");
  }
}
