package dev.thaw.deletes;

import dev.thaw.base.ThawException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** Zeroed bytes: on the heap if the budget has room, else in a spill file that is mapped. */
final class Scratch implements AutoCloseable {
  private static final int ALWAYS_HEAP = 4096;

  final ByteBuffer bytes;
  private final Runnable release;

  @SuppressWarnings("MustBeClosedChecker") // The arena is closed with this object.
  Scratch(int size, MemoryBudget budget) {
    int counted = size <= ALWAYS_HEAP ? 0 : size;
    if (counted == 0 || budget.tryKeep(counted)) {
      bytes = ByteBuffer.allocate(size);
      release = () -> budget.release(counted);
    } else {
      Arena arena = Arena.ofShared();
      release = arena::close;
      try (FileChannel file = budget.openSpillFile()) {
        // Written, not sparse: a full disk is then an exception here and no fault later.
        ByteBuffer zeros = ByteBuffer.allocate(Math.min(size, 1 << 18));
        while (file.position() < size) {
          file.write(zeros.clear());
        }
        bytes = file.map(FileChannel.MapMode.READ_WRITE, 0, size, arena).asByteBuffer();
      } catch (IOException e) {
        arena.close();
        throw ThawException.because("Cannot spill equality keys to " + budget.folder(), e);
      }
    }
    bytes.order(ByteOrder.BIG_ENDIAN);
  }

  @Override
  public void close() {
    release.run();
  }
}
