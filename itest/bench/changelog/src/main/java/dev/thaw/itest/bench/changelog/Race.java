package dev.thaw.itest.bench.changelog;

import static java.lang.Double.NaN;

import dev.thaw.base.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.io.FileIO;

/** Thaw beside the peer. Each must give the counts that the table was made to have. */
record Race(Stopwatch watch, boolean thawRuns, boolean peerRuns) {
  private static final Child ABSENT = new Child(NaN, 0);

  /** The peer's cost grows with each upsert, so early commits give a lower bound for it. */
  private static final List<Integer> SAMPLED_UPSERTS = List.of(1, 20, 40);

  /** Runs the last commit on both sides until they are compiled. */
  void warmUp(BenchTable table) throws Exception {
    if (thawRuns) {
      watch.warm(thaw(table, table.last(1)));
    }
    if (peerRuns) {
      watch.warm(peer(table, table.last(1)));
    }
  }

  /** The last commits, in this JVM. */
  void warm(BenchTable table, int commits) throws Exception {
    List<Long> range = table.last(commits);
    String measure = commits == 1 ? "one commit, warm" : commits + " commits, warm";
    versus(table, measure, thaw(table, range), peer(table, range), commits);
  }

  /** All commits: the start script writing JSON Lines to a file, and the peer only counting. */
  void processes(BenchTable table) throws Exception {
    Counts expected = table.shape().expected(table.shape().commits());
    Child thaw = thawRuns ? process(table, "jsonl", expected.total()) : ABSENT;
    Child peer = peerRuns ? watch.repeat(() -> peerProcess(table, expected)) : ABSENT;
    Report.versus(table, "whole process", thaw.seconds(), peer.seconds(), "s");
    Report.versus(table, "peak resident memory", megabytes(thaw), megabytes(peer), "MB");
  }

  /** All commits on Thaw's side, and a sample of them, scaled up, on the peer's. */
  void sampled(BenchTable table) throws Exception {
    int commits = table.shape().commits();
    double thaw = NaN;
    double peer = NaN;
    if (thawRuns) {
      watch.warm(thaw(table, table.snapshots().subList(0, 2)));
      thaw = watch.time("Thaw", thaw(table, table.snapshots()), table.shape().expected(commits));
    }
    if (peerRuns) {
      watch.warm(peer(table, table.snapshots().subList(0, 2)));
      peer = 0;
      for (int commit : SAMPLED_UPSERTS) {
        var one = peer(table, table.snapshots().subList(commit - 1, commit + 1));
        double seconds = new Stopwatch(1, 0).time("The peer", one, table.shape().expected(1));
        peer += seconds * commits / SAMPLED_UPSERTS.size();
      }
    }
    Report.versus(table, commits + " commits; the peer by " + SAMPLED_UPSERTS, thaw, peer, "s");
  }

  /** All commits, from an object store that answers each request after 20 ms. */
  void remote(BenchTable table) throws Exception {
    int version = CopiedTable.newestVersion(table.folder());
    try (ObjectStore store = new ObjectStore(table.folder());
        FileIO io = CatalogUtil.loadFileIO(ObjectStore.FILE_IO, store.properties(), null)) {
      Settings settings = remoteSettings(table, store);
      Callable<Counts> peer =
          () ->
              new Peer(CopiedTable.open(ObjectStore.ROOT, version, io::newInputFile))
                  .changes(table.snapshots());
      int commits = table.shape().commits();
      versus(table, commits + " commits from S3", () -> Thaw.changes(settings), peer, commits);
    }
  }

  /** What Thaw fetches for the commits of a table whose first load is one file. */
  void fetched(BenchTable table) throws Exception {
    try (ObjectStore store = new ObjectStore(table.folder())) {
      Thaw.changes(remoteSettings(table, store))
          .check("Thaw", table.shape().expected(table.shape().commits()));
      long size = table.files().getFirst().fileSizeInBytes();
      String measure =
          "fetched of a %d MB file, %d requests".formatted(size >> 20, store.requests());
      Report.alone(table, measure, 100.0 * store.sent() / size, "%");
    }
  }

  /** The start script on all commits, after one run that lets it make its class cache. */
  Child process(BenchTable table, String format, long leastLines) throws Exception {
    Path output = Files.createTempFile("thaw-bench", ".out");
    try {
      var command =
          Child.thaw(table.folder(), "--from", table.snapshots().getFirst(), "--format", format);
      Child.run(command, output);
      Child child = watch.repeat(() -> Child.run(command, output));
      long lines = Child.countLines(Files.newInputStream(output));
      boolean hasHeadings = format.equals("csv") || format.equals("table");
      Child.checkLines(hasHeadings ? Math.min(lines, leastLines) : lines, leastLines);
      return child;
    } finally {
      Files.delete(output);
    }
  }

  private void versus(
      BenchTable table, String measure, Callable<Counts> thaw, Callable<Counts> peer, int commits)
      throws Exception {
    Counts expected = table.shape().expected(commits);
    double thawSeconds = thawRuns ? watch.time("Thaw", thaw, expected) : NaN;
    double peerSeconds = peerRuns ? watch.time("The peer", peer, expected) : NaN;
    Report.versus(table, measure, thawSeconds, peerSeconds, "s");
  }

  private static Settings remoteSettings(BenchTable table, ObjectStore store) {
    Settings settings = Thaw.range(table, table.snapshots()).with("table", ObjectStore.ROOT);
    for (Map.Entry<String, String> property : store.properties().entrySet()) {
      settings = settings.with("catalog." + property.getKey(), property.getValue());
    }
    return settings;
  }

  private static Child peerProcess(BenchTable table, Counts expected) throws Exception {
    Path output = Files.createTempFile("thaw-bench", ".out");
    try {
      Child child = Child.run(Child.peer(table.folder(), table.snapshots()), output);
      String counts = Files.readString(output).strip();
      if (!counts.equals(expected.toString())) {
        throw new IllegalStateException("The peer gave " + counts + " instead of " + expected);
      }
      return child;
    } finally {
      Files.delete(output);
    }
  }

  private static Callable<Counts> thaw(BenchTable table, List<Long> range) {
    return () -> Thaw.changes(Thaw.range(table, range));
  }

  private static Callable<Counts> peer(BenchTable table, List<Long> range) {
    return () -> new Peer(CopiedTable.open(table.folder())).changes(range);
  }

  private static double megabytes(Child child) {
    return child.peakBytes() == 0 ? NaN : child.peakBytes() / 1e6;
  }
}
