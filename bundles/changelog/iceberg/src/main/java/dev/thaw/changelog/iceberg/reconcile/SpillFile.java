package dev.thaw.changelog.iceberg.reconcile;

import dev.thaw.base.ThawException;
import dev.thaw.deletes.MemoryBudget;
import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.deletes.rows.RowBuilder;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Sorted runs in one temporary file, as blocks of rows followed by their offsets. */
final class SpillFile implements AutoCloseable {
  private static final int BLOCK_BYTES = 48 << 10;

  /** A run that can be read any number of times. */
  interface Run {
    RowStream stream();
  }

  private record Block(long position, int rows, int length) {}

  private final MemoryBudget budget;
  private final FileChannel file;
  private long end;

  SpillFile(MemoryBudget budget) {
    this.budget = budget;
    try {
      file = budget.openSpillFile();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  Run write(RowStream rows) {
    List<Block> blocks = new ArrayList<>();
    RowBuilder block = new RowBuilder();
    for (boolean more = rows.next(); more; ) {
      block.putPacked(rows.data, rows.start, rows.end);
      block.endRow();
      more = rows.next();
      if (!more || block.length() >= BLOCK_BYTES) {
        blocks.add(write(block.build()));
      }
    }
    return () -> stream(blocks.iterator());
  }

  private Block write(PackedRows rows) {
    Block block = new Block(end, rows.size(), rows.data().length);
    ByteBuffer offsets = ByteBuffer.allocate(Integer.BYTES * rows.size());
    for (int row = 0; row < rows.size(); row++) {
      offsets.putInt(rows.end(row));
    }
    try {
      ByteBuffer[] parts = {ByteBuffer.wrap(rows.data()), offsets.flip()};
      while (offsets.hasRemaining()) {
        end += file.write(parts);
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return block;
  }

  private RowStream stream(Iterator<Block> blocks) {
    return new RowStream() {
      private PackedRows rows = PackedRows.NONE;
      private int row;

      @Override
      boolean next() {
        if (row == rows.size() && blocks.hasNext()) {
          rows = read(blocks.next());
          row = 0;
        }
        return row < rows.size() && at(rows, row++);
      }
    };
  }

  private PackedRows read(Block block) {
    ByteBuffer bytes = ByteBuffer.allocate(block.length() + Integer.BYTES * block.rows());
    try {
      while (bytes.hasRemaining()) {
        if (file.read(bytes, block.position() + bytes.position()) < 0) {
          throw new EOFException("the spill file was cut short");
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    int[] offsets = new int[block.rows() + 1];
    bytes.position(block.length()).asIntBuffer().get(offsets, 1, block.rows());
    return new PackedRows(bytes.array(), offsets, block.rows());
  }

  private ThawException failure(IOException cause) {
    return ThawException.because("Cannot spill rows to " + budget.folder(), cause);
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }
}
