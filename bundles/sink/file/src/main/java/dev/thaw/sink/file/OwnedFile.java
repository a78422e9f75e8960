package dev.thaw.sink.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.thaw.base.ThawException;
import dev.thaw.pipeline.FencedException;
import dev.thaw.pipeline.LocalFiles;
import dev.thaw.pipeline.OutageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A locked file that grows by transactions. A commit syncs it and then replaces its {@link Ledger}.
 * It is cut only where the ledger shows that the bytes are this pipeline's.
 */
final class OwnedFile implements AutoCloseable {
  private static final int SAMPLE_BYTES = 4096;
  private static final int OPENING_BYTES = 64;

  private final Path file;
  private final Path ledgerFile;
  private final FileChannel channel;
  private final Syncer syncer;
  private Ledger ledger;
  private @Nullable Object inode;
  private long end;

  /** Whether the ledger on disk is sure to be {@link #ledger}, and the file to be ours. */
  private boolean certain;

  /** Whether the file is gone or empty, though rows were committed to it. */
  private boolean lost;

  private OwnedFile(String pipeline, Path file, Path ledgerFile, FileChannel channel) {
    this.file = file;
    this.ledgerFile = ledgerFile;
    this.channel = channel;
    this.syncer = new Syncer(channel);
    this.ledger = Ledger.empty(pipeline);
  }

  static OwnedFile open(String pipeline, Path file, Path ledgerFile) throws OutageException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new ThawException("Cannot write to " + file + ": it is not a regular file.");
    }
    try {
      Files.createDirectories(file.resolveSibling(""));
      Files.createDirectories(ledgerFile.resolveSibling(""));
      OwnedFile owned =
          new OwnedFile(pipeline, file, ledgerFile, FileChannel.open(file, CREATE, READ, WRITE));
      try {
        owned.recover();
      } catch (IOException | RuntimeException e) {
        owned.close();
        throw e;
      }
      return owned;
    } catch (IOException e) {
      throw LocalFiles.outage("Cannot write to " + file, e);
    }
  }

  Optional<String> checkpoint() {
    if (lost) {
      throw new ThawException(
          "%s is gone or empty, but %s says that it holds %,d bytes. Put it back or, to start over, use run --reload."
              .formatted(file, ledgerFile, ledger.length()));
    }
    return Optional.ofNullable(ledger.checkpoint());
  }

  List<String> header() {
    return ledger.header();
  }

  /** A stream that adds to the open transaction. It has no buffer. */
  OutputStream appender() {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        write(new byte[] {(byte) b});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        append(bytes, offset, length);
      }
    };
  }

  void commit(String checkpoint, List<String> header) throws IOException {
    if (end > ledger.length()) {
      syncer.sync();
    }
    if (!Files.exists(file) || !Objects.equals(inode, inode()) || channel.size() != end) {
      throw changed();
    }

    record(new Ledger(ledger.pipeline(), end, fingerprint(end), header, checkpoint, null));
  }

  /** Forgets the checkpoint, and then all the bytes. */
  void empty() throws IOException {
    String head = hex(LocalFiles.read(channel, 0, OPENING_BYTES));
    record(Ledger.empty(ledger.pipeline()).withOpening(head));
    lost = false;
    cutBack();
  }

  OutageException outage(IOException cause) {
    return LocalFiles.outage("Cannot write to " + file, cause);
  }

  @Override
  public void close() {
    try (channel) {
      if (certain && !lost && channel.size() == end) {
        cutBack();
      }
    } catch (IOException _) {
      // The ledger still allows for a tail, which the next open cuts.
    }
  }

  private void recover() throws IOException {
    String pipeline = ledger.pipeline();
    if (!LocalFiles.tryLock(channel)) {
      throw new FencedException(pipeline, file.toString());
    }
    inode = inode();
    long size = channel.size();
    if (!Files.exists(ledgerFile)) {
      if (size > 0) {
        throw new ThawException(
            "%s is not empty, and there is no checkpoint at %s to show that this pipeline wrote it. Choose another sink.path, or move the file away."
                .formatted(file, ledgerFile));
      }
      LocalFiles.syncFolderOf(file);
      certain = true;
      return;
    }
    ledger = Ledger.read(ledgerFile);
    if (!ledger.pipeline().equals(pipeline)) {
      throw new ThawException(
          "%s belongs to the pipeline %s, as %s says. Choose another sink.path."
              .formatted(file, ledger.pipeline(), ledgerFile));
    }
    lost = size == 0 && ledger.length() > 0;
    if (!lost) {
      if (size < ledger.length()
          || fingerprint(ledger.length()) != ledger.fingerprint()
          || (size > ledger.length() && !isTailOurs())) {
        throw changed();
      }
      cutBack();
    }
    certain = true;
  }

  private boolean isTailOurs() throws IOException {
    String opening = ledger.opening();
    if (opening == null) {
      return false;
    }
    String found = hex(LocalFiles.read(channel, ledger.length(), opening.length() / 2));
    // After a power cut, some file systems show zeros for what was not synced.
    return opening.startsWith(found) || found.matches("0+");
  }

  private void append(byte[] bytes, int offset, int length) throws IOException {
    if (length > 0 && ledger.opening() == null) {
      if (channel.size() != end) {
        throw changed();
      }
      record(
          ledger.withOpening(hex(ByteBuffer.wrap(bytes, offset, Math.min(length, OPENING_BYTES)))));
    }
    ByteBuffer rest = ByteBuffer.wrap(bytes, offset, length);
    while (rest.hasRemaining()) {
      end += channel.write(rest, end);
    }
    syncer.wrote(length);
  }

  /** Leaves only what is committed, and notes that whatever follows it is someone else's. */
  private void cutBack() throws IOException {
    end = ledger.length();
    if (ledger.opening() != null) {
      if (channel.size() > end) {
        channel.truncate(end).force(false);
      }
      record(ledger.withOpening(null));
    }
  }

  private void record(Ledger next) throws IOException {
    boolean was = certain;
    certain = false;
    next.write(ledgerFile);
    ledger = next;
    certain = was;
  }

  private long fingerprint(long length) throws IOException {
    int sample = (int) Math.min(SAMPLE_BYTES, length);
    CRC32C sum = new CRC32C();
    sum.update(LocalFiles.read(channel, 0, sample));
    sum.update(LocalFiles.read(channel, length - sample, sample));
    return sum.getValue();
  }

  private static String hex(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  private @Nullable Object inode() throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  /** Gives the file up: from here on, nothing of it is cut. */
  private ThawException changed() {
    certain = false;
    return new ThawException(
        "%s was changed by something other than this pipeline, and is left as it is. Put it back as it was or, to start over, move it away and use run --reload."
            .formatted(file));
  }
}
