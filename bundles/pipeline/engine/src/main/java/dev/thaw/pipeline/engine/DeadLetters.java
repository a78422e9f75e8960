package dev.thaw.pipeline.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.thaw.base.ThawException;
import dev.thaw.pipeline.LocalFiles;
import dev.thaw.pipeline.OutageException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A file of bad records that commits with the sink. Before a transaction's first letter, a note
 * beside the file records its length and a token. The checkpoint carries the token. So a note that
 * a crash left behind says what to cut, and the checkpoint says whether to. Between transactions
 * there is no note and no lock, and the file may be moved or emptied.
 */
final class DeadLetters implements AutoCloseable {
  private static final String PIPELINE = "pipeline";

  private record Transaction(FileChannel channel, OutputStream out, String token) {}

  private final String pipeline;
  private final Path file;
  private final Path note;
  private Optional<String> committed;
  private @Nullable Transaction open;
  private boolean inDoubt;

  /** The letters of a pipeline whose sink holds the token {@code committed}. */
  DeadLetters(String pipeline, Path file, Optional<String> committed) {
    this.pipeline = pipeline;
    this.file = file;
    this.note = file.resolveSibling(file.getFileName() + ".pending");
    this.committed = committed;
  }

  /** Removes the letters of a transaction that the sink does not have. */
  void recover() throws OutageException {
    try {
      if (Files.exists(note)) {
        try (FileChannel channel = lock()) {
          var _ = settle(channel);
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  void add(Letter letter) throws OutageException {
    Map<String, String> line = new LinkedHashMap<>();
    line.put(PIPELINE, pipeline);
    line.put("part", letter.part());
    line.put("place", letter.place().toString());
    line.put("cause", letter.cause());
    line.put("raw", letter.raw());
    try {
      if (open == null) {
        open = begin();
      }
      open.out().write((FlatJson.write(line) + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Syncs the transaction's letters, if it has any, and returns the token for its checkpoint. */
  Optional<String> prepare() throws OutageException {
    if (open == null) {
      return Optional.empty();
    }
    try {
      open.out().flush();
      open.channel().force(false);
    } catch (IOException e) {
      throw failure(e);
    }
    inDoubt = true;
    return Optional.of(open.token());
  }

  /** Says that the sink has the checkpoint. */
  void commit() {
    if (open != null) {
      committed = Optional.of(open.token());
      inDoubt = false;
      close();
    }
  }

  @Override
  public void close() {
    if (open != null) {
      try (FileChannel channel = open.channel()) {
        if (!inDoubt) {
          var _ = settle(channel);
        }
      } catch (IOException _) {
        // The note stays, and is settled before the file is next written.
      }
      open = null;
    }
  }

  private Transaction begin() throws IOException {
    FileChannel channel = lock();
    try {
      if (!settle(channel)) {
        throw new IOException("another pipeline has letters in doubt there; see " + note);
      }
      String token = UUID.randomUUID().toString();
      long start = channel.size();
      Map<String, String> members = Map.of(PIPELINE, pipeline, "token", token, "start", "" + start);
      LocalFiles.replace(note, FlatJson.write(members).getBytes(UTF_8));
      OutputStream out =
          new BufferedOutputStream(Channels.newOutputStream(channel.position(start)));
      return new Transaction(channel, out, token);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  private FileChannel lock() throws IOException {
    Files.createDirectories(file.resolveSibling(""));
    FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
    if (!LocalFiles.tryLock(channel)) {
      channel.close();
      throw new IOException("another pipeline is writing to it");
    }
    return channel;
  }

  /** Acts on the note and removes it. False if it is another pipeline's. */
  private boolean settle(FileChannel channel) throws IOException {
    if (!Files.exists(note)) {
      return true;
    }
    Map<String, String> members = FlatJson.read(Files.readString(note));
    String start = members.getOrDefault("start", "");
    if (!start.matches("\\d{1,18}")) {
      throw new ThawException(note + " is in the way of the dead letters. Move it.");
    }
    if (!pipeline.equals(members.get(PIPELINE))) {
      return false;
    }
    if (!committed.equals(Optional.ofNullable(members.get("token")))
        && hasLetterAt(channel, Long.parseLong(start))) {
      channel.truncate(Long.parseLong(start)).force(false);
    }
    Files.delete(note);
    return true;
  }

  /** False for a file that someone has put in the place of ours. */
  private boolean hasLetterAt(FileChannel channel, long offset) throws IOException {
    byte[] opening = FlatJson.write(Map.of(PIPELINE, pipeline)).replace("}", "").getBytes(UTF_8);
    ByteBuffer found = LocalFiles.read(channel, offset, opening.length);
    return found.equals(ByteBuffer.wrap(opening, 0, found.remaining()));
  }

  private OutageException failure(IOException cause) {
    return LocalFiles.outage("Cannot write the dead letters to " + file, cause);
  }
}
