package dev.thaw.firehose.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.FileDescriptor;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RawInputTest {
  @Test
  void standardInputStaysOpen() throws IOException {
    RawInput.pipe(null).close();
    assertThat(FileDescriptor.in.valid()).isTrue();
  }
}
