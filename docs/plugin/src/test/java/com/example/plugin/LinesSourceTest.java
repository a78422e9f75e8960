package com.example.plugin;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseContract;
import dev.thaw.firehose.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

class LinesSourceTest extends FirehoseContract {
  @Override
  protected void append(int firstId, int count) throws IOException {
    write(IntStream.range(firstId, firstId + count).mapToObj(id -> id + " user" + id).toList());
  }

  @Override
  protected Optional<String> appendBadRecord() throws IOException {
    write(List.of("no id here"));
    return Optional.of("no id here");
  }

  @Override
  protected Firehose open(boolean follow, @Nullable Position after) {
    Map<String, String> settings = Map.of("path", "lines.txt", "follow", String.valueOf(follow));
    return new LinesSource().open(Settings.of(settings, directory), after);
  }

  private void write(List<String> lines) throws IOException {
    Files.write(directory.resolve("lines.txt"), lines, CREATE, APPEND);
  }
}
