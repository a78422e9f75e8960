package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;

/**
 * A local file, which is refused if it is shorter than the table says: Avro would read what is left
 * of it without complaint.
 */
record LocalFile(Path path, long recordedLength) implements InputFile {
  @Override
  public long getLength() {
    try {
      long length = Files.size(path);
      if (length < recordedLength) {
        throw new ThawException(
            "Cannot read %s: it is truncated. It has %d bytes, and the table records %d."
                .formatted(path, length, recordedLength));
      }
      return length;
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  @Override
  public SeekableInputStream newStream() {
    long length = getLength();
    try {
      return new LocalStream(path, FileChannel.open(path), length);
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  @Override
  public String location() {
    return path.toString();
  }

  @Override
  public boolean exists() {
    return Files.exists(path);
  }

  @Override
  public String toString() {
    return location();
  }

  static RuntimeException failure(Path path, IOException cause) {
    return switch (cause) {
      case NoSuchFileException _ -> new NotFoundException("The file %s is missing.", path);
      case AccessDeniedException _ ->
          new ThawException("Cannot read " + path + ": permission denied.", cause);
      default -> ThawException.because("Cannot read " + path, cause);
    };
  }
}
