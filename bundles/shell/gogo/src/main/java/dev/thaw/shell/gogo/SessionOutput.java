package dev.thaw.shell.gogo;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A console's stream as Gogo gets it: it cannot be closed, and it keeps what Gogo would hide. */
final class SessionOutput extends OutputStream {
  private final OutputStream out;
  private volatile @Nullable IOException failure;

  SessionOutput(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      out.write(bytes, offset, length);
      out.flush();
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  void throwFailure() throws IOException {
    IOException failed = failure;
    if (failed != null) {
      throw failed;
    }
  }
}
