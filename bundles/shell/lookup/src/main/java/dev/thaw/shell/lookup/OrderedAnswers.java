package dev.thaw.shell.lookup;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.thaw.base.ThawException;
import dev.thaw.format.Json;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Asks for keys ahead of printing them, so that they are read in batches and shown in order. */
final class OrderedAnswers {
  private static final int MOST_AHEAD = 8_192;

  private sealed interface Item {}

  private record Asked(
      KeyLines.Line line, CompletableFuture<List<Map<String, @Nullable Object>>> rows)
      implements Item {}

  private record End(@Nullable Throwable failure) implements Item {}

  private final Lookup lookup;
  private final int parts;
  private final BlockingQueue<Item> ahead = new ArrayBlockingQueue<>(MOST_AHEAD);

  OrderedAnswers(Lookup lookup, int parts) {
    this.lookup = lookup;
    this.parts = parts;
  }

  /** Prints up to the first key that fails. Whatever is known is flushed before each wait. */
  void print(KeyLines lines, OutputStream unbuffered) throws IOException, InterruptedException {
    Thread asker = Thread.ofPlatform().name("thaw-keys").daemon().start(() -> ask(lines));
    OutputStream out = new BufferedOutputStream(unbuffered, 1 << 16);
    try {
      Item item = ahead.take();
      for (; item instanceof Asked asked; item = ahead.take()) {
        out.write(answer(asked));
        out.write('\n');
        if (!(ahead.peek() instanceof Asked next && next.rows().isDone())) {
          out.flush();
        }
      }
      if (item instanceof End(Throwable failure) && failure != null) {
        throw ThawException.because("Cannot read the keys", failure);
      }
    } finally {
      asker.interrupt();
      out.flush();
    }
  }

  private void ask(KeyLines lines) {
    try {
      try {
        for (KeyLines.Line line = lines.next(); line != null; line = lines.next()) {
          ahead.put(new Asked(line, lookup.get(key(line.text()))));
        }
        ahead.put(new End(null));
      } catch (IOException | RuntimeException | Error e) {
        ahead.put(new End(e));
      }
    } catch (InterruptedException _) {
      // The printer has stopped.
    }
  }

  private Key key(String text) throws IOException {
    if (parts == 1) {
      return Key.of(text);
    }
    try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(text)) {
      return Key.of(csv.stream().flatMap(record -> record.getFields().stream()).toArray());
    }
  }

  private static byte[] answer(Asked asked) throws InterruptedException {
    Map<String, Object> answer = new LinkedHashMap<>();
    answer.put("key", asked.line().text());
    try {
      answer.put("rows", asked.rows().get());
    } catch (ExecutionException e) {
      throw new ThawException(asked.line().place() + ThawException.reason(e), e);
    }
    return Json.utf8(answer);
  }
}
