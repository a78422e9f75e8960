package dev.thaw.lookup.bigtable;

import com.google.bigtable.v2.ReadRowsResponse.CellChunk;
import com.google.protobuf.ByteString;
import dev.thaw.lookup.google.GoogleChannel;
import io.grpc.StatusException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Makes rows of chunks, each of which says only what differs from the one before (bigtable.proto).
 * Cells with a label are left out: they only show that their row exists.
 */
final class RowMerger {
  private final BiConsumer<ByteString, List<Cell>> rows;
  private ByteString rowKey = ByteString.EMPTY;
  private String family = "";
  private ByteString qualifier = ByteString.EMPTY;
  private ByteString value = ByteString.EMPTY;
  private boolean labelled;
  private List<Cell> cells = new ArrayList<>();

  RowMerger(BiConsumer<ByteString, List<Cell>> rows) {
    this.rows = rows;
  }

  void add(CellChunk chunk) {
    if (chunk.getResetRow()) {
      clear();
      return;
    }
    if (!chunk.getRowKey().isEmpty()) {
      rowKey = chunk.getRowKey();
    }
    if (chunk.hasFamilyName()) {
      family = chunk.getFamilyName().getValue();
    }
    if (chunk.hasQualifier()) {
      qualifier = chunk.getQualifier().getValue();
    }
    labelled |= chunk.getLabelsCount() > 0;
    value = value.concat(chunk.getValue());
    // Every chunk of a cell but its last has the cell's size.
    if (chunk.getValueSize() == 0) {
      if (!labelled) {
        cells.add(new Cell(family, qualifier, value));
      }
      value = ByteString.EMPTY;
      labelled = false;
    }
    if (chunk.getCommitRow()) {
      rows.accept(rowKey, cells);
      clear();
    }
  }

  void end() throws StatusException {
    if (!rowKey.isEmpty()) {
      throw GoogleChannel.cutShort();
    }
  }

  private void clear() {
    rowKey = ByteString.EMPTY;
    value = ByteString.EMPTY;
    labelled = false;
    cells = new ArrayList<>();
  }
}
