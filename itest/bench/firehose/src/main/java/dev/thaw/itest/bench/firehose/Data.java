package dev.thaw.itest.bench.firehose;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Rows whose columns are, in turn, an id, a name, an amount, a timestamp and a sentence. */
record Data(int width, boolean json) {
  private static final int DISTINCT_ROWS = 5000;
  private static final List<String> WORDS =
      List.of("Oslo", "Lima", "Perth", "Zürich", "order", "return", "paid", "pending", "late,");

  List<String> names() {
    return IntStream.range(0, width).mapToObj(column -> "field_" + column).toList();
  }

  List<String> lines() {
    Random random = new Random(1);
    return IntStream.range(0, DISTINCT_ROWS).mapToObj(_ -> line(random)).toList();
  }

  /** Writes about that many megabytes. */
  Path write(Path folder, int megabytes) throws IOException {
    Path file = folder.resolve(json ? "rows.jsonl" : "rows.csv");
    List<String> lines = lines();
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(json ? "" : String.join(",", names()) + "\n");
      long left = megabytes * 1_000_000L;
      for (int i = 0; left > 0; i = (i + 1) % lines.size()) {
        out.append(lines.get(i)).append('\n');
        left -= lines.get(i).length() + 1;
      }
    }
    return file;
  }

  private String line(Random random) {
    String cells = IntStream.range(0, width).mapToObj(c -> cell(c, random)).collect(joining(","));
    return json ? "{" + cells + "}" : cells;
  }

  private String cell(int column, Random random) {
    int number = random.nextInt(100_000_000);
    String text =
        switch (column % 5) {
          case 0 -> String.valueOf(number);
          case 1 -> "user" + number % 100_000;
          case 2 -> number % 10_000 + "." + random.nextInt(10, 100);
          case 3 -> Instant.ofEpochSecond(1_700_000_000L + number).toString();
          default -> random.ints(3, 0, WORDS.size()).mapToObj(WORDS::get).collect(joining(" "));
        };
    boolean quoted = json ? column % 5 != 0 && column % 5 != 2 : text.contains(",");
    return (json ? "\"field_" + column + "\":" : "") + (quoted ? "\"" + text + "\"" : text);
  }
}
