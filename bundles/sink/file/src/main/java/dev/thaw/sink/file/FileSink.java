package dev.thaw.sink.file;

import dev.thaw.firehose.Batch;
import dev.thaw.format.BatchWriter;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.Sink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Formats batches into an {@link OwnedFile}. */
final class FileSink implements Sink {
  private final OwnedFile file;
  private final BiFunction<OutputStream, List<String>, BatchWriter> writers;
  private BatchWriter writer;

  FileSink(OwnedFile file, BiFunction<OutputStream, List<String>, BatchWriter> writers) {
    this.file = file;
    this.writers = writers;
    this.writer = writers.apply(file.appender(), file.header());
  }

  @Override
  public Optional<String> checkpoint() {
    return file.checkpoint();
  }

  @Override
  public void write(Batch batch, Set<String> added) throws OutageException {
    try {
      writer.write(batch);
    } catch (IOException e) {
      throw file.outage(e);
    }
  }

  @Override
  public void commit(String checkpoint) throws OutageException {
    try {
      writer.flush();
      file.commit(checkpoint, writer.header());
    } catch (IOException e) {
      throw file.outage(e);
    }
  }

  @Override
  public void reload() throws OutageException {
    try {
      file.empty();
    } catch (IOException e) {
      throw file.outage(e);
    }
    writer = writers.apply(file.appender(), List.of());
  }

  @Override
  public void close() {
    file.close();
  }
}
