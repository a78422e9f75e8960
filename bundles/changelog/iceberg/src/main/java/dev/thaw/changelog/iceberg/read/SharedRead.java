package dev.thaw.changelog.iceberg.read;

import dev.thaw.changelog.iceberg.plan.Live;
import dev.thaw.deletes.RowCursor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.roaringbitmap.RoaringBitmap;

/** Reads each file once for the slices of several commits, and hands each row to its commit. */
public final class SharedRead {
  /** A slice, and who wants its rows. */
  record Want(RoaringBitmap positions, Receiver receiver) {}

  private record Part(Live<DataFile> data, RoaringBitmap positions) {}

  private final SliceReader reader;
  private final Map<Live<DataFile>, List<Want>> wants = new LinkedHashMap<>();
  private final Map<Live<DataFile>, List<Live<DataFile>>> chains = new LinkedHashMap<>();

  public SharedRead(SliceReader reader) {
    this.reader = reader;
  }

  public void want(Slice slice, Receiver receiver) {
    wants
        .computeIfAbsent(slice.data(), _ -> new ArrayList<>())
        .add(new Want(slice.positions(), receiver));
  }

  /** Has one thread read a file and its rewritten copy side by side. Link in the steps' order. */
  public void link(Slice removed, Slice added) {
    List<Live<DataFile>> chain =
        chains.computeIfAbsent(removed.data(), first -> new ArrayList<>(List.of(first)));
    chain.add(added.data());
    chains.put(added.data(), chain);
  }

  public void run() throws InterruptedException {
    List<List<Part>> lanes = new ArrayList<>();
    chains.forEach((data, chain) -> {
      if (chain.getFirst().equals(data)) {
        lanes.add(chain.stream().map(file -> new Part(file, union(file))).toList());
      }
    });
    List<Live<DataFile>> alone =
        wants.keySet().stream().filter(d -> !chains.containsKey(d)).toList();
    for (List<Part> parts : reader.workers().map(alone, this::byRowGroup)) {
      parts.forEach(part -> lanes.add(List.of(part)));
    }
    // The longest go first, so that the threads finish together.
    lanes.sort(Comparator.comparingLong(SharedRead::length).reversed());
    reader.workers().forEach(lanes, this::read);
  }

  private List<Part> byRowGroup(Live<DataFile> data) {
    return reader.byRowGroup(data.file(), union(data)).stream()
        .map(positions -> new Part(data, positions))
        .toList();
  }

  private RoaringBitmap union(Live<DataFile> data) {
    return RoaringBitmap.or(wantsOf(data).stream().map(Want::positions).iterator());
  }

  private List<Want> wantsOf(Live<DataFile> data) {
    return wants.getOrDefault(data, List.of());
  }

  private static long length(List<Part> lane) {
    return lane.stream().mapToLong(p -> p.positions().last() - p.positions().first()).sum();
  }

  /** Always goes on with the file that its partners are waiting for. */
  private void read(List<Part> lane) {
    List<Dealer> dealers = new ArrayList<>();
    try {
      for (Part part : lane) {
        RowCursor cursor = reader.open(part.data().file(), part.positions());
        dealers.add(new Dealer(cursor, part.positions(), wantsOf(part.data())));
      }
      while (!dealers.isEmpty()) {
        Dealer behind = Collections.min(dealers, Comparator.comparingInt(Dealer::backlog));
        if (!behind.deal()) {
          dealers.remove(behind);
        }
      }
    } finally {
      dealers.forEach(Dealer::close);
    }
  }
}
