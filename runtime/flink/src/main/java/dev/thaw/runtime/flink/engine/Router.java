package dev.thaw.runtime.flink.engine;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.iceberg.reconcile.RowKey;
import dev.thaw.changelog.iceberg.reconcile.SignedRows;
import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.deletes.rows.RowBuilder;
import dev.thaw.runtime.flink.bridge.Reading;
import dev.thaw.runtime.flink.bridge.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Deals one split's rows out to lanes, by key or else by the whole row. Thread-safe. */
final class Router {
  /** What it gathers for each lane before it sends, which is the size of a network buffer. */
  private static final int LANE_BYTES = 32 << 10;

  private record Side(int commit, boolean adds) {}

  private final RowKey key;
  private final int lanes;
  private final Reading.Outlet outlet;
  private final Map<Side, @Nullable RowBuilder[]> gathered = new HashMap<>();
  private final Map<String, Integer> positions = new HashMap<>();
  private final RowBuilder keys = new RowBuilder();
  private long bytes;

  Router(RowKey key, int lanes, Reading.Outlet outlet) {
    this.key = key;
    this.lanes = lanes;
    this.outlet = outlet;
  }

  /** Where the rows of one of the window's commits go. */
  SignedRows commit(int commit) {
    return (adds, rows) -> {
      try {
        add(commit, adds, rows);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new ThawException("Interrupted.", e);
      }
    };
  }

  /** Notes the position that goes out with the next rows. */
  synchronized void reach(String file, int next) {
    positions.put(file, next);
  }

  synchronized void add(int commit, boolean adds, PackedRows rows) throws InterruptedException {
    @Nullable RowBuilder[] builders =
        gathered.computeIfAbsent(new Side(commit, adds), _ -> new @Nullable RowBuilder[lanes]);
    PackedRows hashed = key.isNone() ? rows : keys(rows);
    for (int row = 0; row < rows.size(); row++) {
      // The high bits, since sorting and carrying over may use the low ones.
      int lane = (int) Math.unsignedMultiplyHigh(hashed.hash(row), lanes);
      RowBuilder builder = builders[lane];
      if (builder == null) {
        builder = new RowBuilder();
        builders[lane] = builder;
      }
      builder.putPacked(rows.data(), rows.start(row), rows.end(row));
      builder.endRow();
    }
    bytes += rows.start(rows.size());
    if (bytes >= (long) LANE_BYTES * lanes) {
      flush();
    }
  }

  synchronized void flush() throws InterruptedException {
    List<Rows> all = new ArrayList<>();
    gathered.forEach((side, builders) -> {
      for (int lane = 0; lane < lanes; lane++) {
        RowBuilder builder = builders[lane];
        if (builder != null && builder.size() > 0) {
          PackedRows rows = builder.build();
          int[] offsets = new int[rows.size() + 1];
          Arrays.setAll(offsets, rows::start);
          all.add(new Rows(lane, side.commit(), side.adds(), rows.data(), offsets));
        }
      }
    });
    // The builders of one side are worth keeping; those of many would pile up.
    if (gathered.size() > 2) {
      gathered.clear();
    }
    outlet.put(all, Map.copyOf(positions));
    positions.clear();
    bytes = 0;
  }

  private PackedRows keys(PackedRows rows) {
    for (int row = 0; row < rows.size(); row++) {
      key.copy(rows.data(), rows.start(row), keys);
      keys.endRow();
    }
    return keys.build();
  }
}
