package dev.thaw.firehose.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Position;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * How far one file has been read. A position is the marks of all the files begun.
 *
 * @param name the file, relative to the source's path
 * @param stat the file as it was before that reading
 * @param done whether nothing was left
 */
record Mark(String name, Stat stat, Progress progress, boolean done) {
  private static final String VERSION = "files:1";
  private static final int RADIX = 36;

  /**
   * A place between two records.
   *
   * @param offset the bytes before it, after decompression
   * @param checksum their {@link Digest}
   * @param state what the parser needs in order to go on
   */
  record Progress(long offset, long checksum, long line, FileFormat format, String state) {
    static final Progress START = new Progress(0, 0, 1, FileFormat.AUTO, "");
  }

  static Position join(Stream<String> marks) {
    return new Position(Stream.concat(Stream.of(VERSION), marks).collect(Collectors.joining(";")));
  }

  static List<Mark> parseAll(Position position) {
    List<String> parts = List.of(position.text().split(";", -1));
    try {
      if (!parts.getFirst().equals(VERSION)) {
        throw new IllegalArgumentException(parts.getFirst());
      }
      return parts.stream().skip(1).map(Mark::parse).toList();
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new ThawException(
          "The saved position is not one in files, or is a later version's.", e);
    }
  }

  String text() {
    String numbers =
        LongStream.of(
                stat.identity(),
                stat.size(),
                stat.modified(),
                progress.offset(),
                progress.checksum(),
                progress.line(),
                done ? 1 : 0)
            .mapToObj(number -> Long.toString(number, RADIX))
            .collect(Collectors.joining(","));
    return String.join(
        ",", URLEncoder.encode(name, UTF_8), progress.format().name(), progress.state(), numbers);
  }

  private static Mark parse(String text) {
    String[] parts = text.split(",", -1);
    long[] n =
        Arrays.stream(parts).skip(3).mapToLong(part -> Long.parseLong(part, RADIX)).toArray();
    return new Mark(
        URLDecoder.decode(parts[0], UTF_8),
        new Stat(n[0], n[1], n[2]),
        new Progress(n[3], n[4], n[5], FileFormat.valueOf(parts[1]), parts[2]),
        n[6] == 1);
  }
}
