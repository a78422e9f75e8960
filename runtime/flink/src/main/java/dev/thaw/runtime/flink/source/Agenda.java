package dev.thaw.runtime.flink.source;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * The commits that are known and not yet read to the end: the enumerator's state.
 *
 * @param table the table's UUID
 * @param first the number of the first window
 * @param windows how many commits each has. They keep their numbers and sizes over a restore, since
 *     reconcilers know them by number
 * @param path the snapshots from the last one read; none until the table was looked at
 */
record Agenda(String table, long first, List<Integer> windows, List<Long> path) {
  static final Versioned<Agenda> SERIALIZER = new Versioned<>(Agenda::write, Agenda::read);

  Agenda {
    windows = List.copyOf(windows);
    path = List.copyOf(path);
  }

  static Agenda of(String table) {
    return new Agenda(table, 0, List.of(), List.of());
  }

  int commits() {
    return Math.max(0, path.size() - 1);
  }

  /** The commits from the start of the window at an index: its own or, past the last, the rest. */
  List<Long> pathOf(int index) {
    int start = windows.stream().limit(index).mapToInt(Integer::intValue).sum();
    return path.subList(
        start, index < windows.size() ? start + windows.get(index) + 1 : path.size());
  }

  Agenda withSnapshots(List<Long> more) {
    return new Agenda(table, first, windows, Stream.concat(path.stream(), more.stream()).toList());
  }

  Agenda withWindow(int commits) {
    return new Agenda(
        table, first, Stream.concat(windows.stream(), Stream.of(commits)).toList(), path);
  }

  Agenda withoutFirstWindow() {
    return new Agenda(
        table,
        first + 1,
        windows.subList(1, windows.size()),
        path.subList(windows.getFirst(), path.size()));
  }

  private void write(DataOutputView out) throws IOException {
    out.writeUTF(table);
    out.writeLong(first);
    out.writeInt(windows.size());
    for (int commits : windows) {
      out.writeInt(commits);
    }
    out.writeInt(path.size());
    for (long snapshot : path) {
      out.writeLong(snapshot);
    }
  }

  private static Agenda read(DataInputView in) throws IOException {
    String table = in.readUTF();
    long first = in.readLong();
    List<Integer> windows = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      windows.add(in.readInt());
    }
    List<Long> path = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      path.add(in.readLong());
    }
    return new Agenda(table, first, windows, path);
  }
}
