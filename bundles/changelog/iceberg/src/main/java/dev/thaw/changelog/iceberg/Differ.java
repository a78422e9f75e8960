package dev.thaw.changelog.iceberg;

import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.iceberg.plan.History;
import dev.thaw.changelog.iceberg.plan.Live;
import dev.thaw.changelog.iceberg.plan.Planner;
import dev.thaw.changelog.iceberg.plan.Step;
import dev.thaw.changelog.iceberg.plan.Window;
import dev.thaw.changelog.iceberg.read.Resolver;
import dev.thaw.changelog.iceberg.read.SharedRead;
import dev.thaw.changelog.iceberg.read.Slice;
import dev.thaw.changelog.iceberg.read.SliceReader;
import dev.thaw.changelog.iceberg.reconcile.ChangeSink;
import dev.thaw.changelog.iceberg.reconcile.Collector;
import dev.thaw.changelog.iceberg.reconcile.SignedRows;
import dev.thaw.changelog.iceberg.reconcile.Spills;
import dev.thaw.changelog.iceberg.work.InOrder;
import dev.thaw.changelog.iceberg.work.Workers;
import dev.thaw.deletes.FileId;
import dev.thaw.deletes.TableFiles;
import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.firehose.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.roaringbitmap.RoaringBitmap;

/** Runs plan, read and reconcile for one view of a table, and keeps what later commits can use. */
public final class Differ implements AutoCloseable {
  private static final long MOST_GROUP_BYTES = 256 << 20;

  /** Each rewrite in a group is one more file that a thread holds open. */
  private static final int MOST_REWRITES = 7;

  /** Takes the changes of step after step. */
  interface Commits {
    /** Takes a step, whose {@code changes} it must run before it returns. */
    void take(Step step, Workers.Action<ChangeSink> changes) throws InterruptedException;
  }

  private final View view;
  private final Resources resources;
  private final boolean learns;
  private final List<Object> basis;
  private final TableFiles files;
  private final Planner planner;
  private final SliceReader reader;
  private final long groupBytes;

  /** With {@code learns}, it spends memory on making later commits cheap. */
  public Differ(OpenTable table, View view, Resources resources, boolean learns) {
    this.view = view;
    this.resources = resources;
    this.learns = learns;
    TableMetadata metadata = table.metadata();
    basis = basis(table, view.schema().schemaId());
    files = new TableFiles(table.table(), resources.budget());
    boolean remote = files.isRemote(metadata.location() + "/metadata");
    planner =
        new Planner(
            metadata,
            table.io(),
            view.schema(),
            view.filter().forStatistics(),
            resources.forMetadata(remote));
    reader = new SliceReader(files, resources.readers(), view.columns(), resources.forData(remote));
    groupBytes = Math.min(MOST_GROUP_BYTES, resources.budget().limit() / 2);
  }

  /** Whether what it knows of the table still holds, for reading in a schema. */
  public boolean fits(OpenTable table, int schemaId) {
    return basis.equals(basis(table, schemaId));
  }

  private static List<Object> basis(OpenTable table, int schemaId) {
    TableMetadata metadata = table.metadata();
    return List.of(
        schemaId,
        metadata.currentSchemaId(),
        metadata.schemasById().keySet(),
        metadata.specsById().keySet(),
        metadata.property(TableProperties.DEFAULT_NAME_MAPPING, ""),
        table.io());
  }

  void run(List<Step> steps, Commits out) throws InterruptedException {
    for (int done = 0; done < steps.size(); ) {
      List<Step> some = window(steps.subList(done, steps.size()));
      Window window = plan(some);
      List<Diff> diffs = diffs(window);
      forget(window.gone());
      emit(some, diffs, out);
      done += some.size();
    }
  }

  /** The first steps, as many as it can plan together. */
  public List<Step> window(List<Step> steps) {
    return History.window(steps, groupBytes / 2);
  }

  public Window plan(List<Step> steps) throws InterruptedException {
    return planner.plan(steps);
  }

  /** For each of a window's tasks, the positions that change and pass the filter. */
  public List<List<Slice>> slices(Window window) throws InterruptedException {
    return filter(resolve(window));
  }

  /** The rows of slices, in order. */
  public InOrder<SliceReader.Part> rows(List<Slice> slices) {
    return reader.stream(slices);
  }

  /** The read step alone, for a window that may hold only some of its tasks. */
  public void read(Window window, IntFunction<SignedRows> byStep) throws InterruptedException {
    List<Diff> diffs = diffs(window);
    for (int from = 0, to; from < diffs.size(); from = to) {
      to = groupEnd(diffs, from);
      SharedRead read = new SharedRead(reader);
      for (int step = from; step < to; step++) {
        diffs.get(step).feed(read, byStep.apply(step));
      }
      read.run();
    }
  }

  /** Lets go of what it knows of files that have left the table. */
  public void forget(List<FileId> gone) {
    files.positionDeletes().forget(gone);
    files.equalityDeletes().forget(gone);
  }

  private List<Diff> diffs(Window window) throws InterruptedException {
    List<List<Slice>> bySteps =
        Stream.<List<Slice>>generate(ArrayList::new).limit(window.steps()).toList();
    for (List<Slice> ofFile : slices(window)) {
      ofFile.forEach(slice -> bySteps.get(slice.step()).add(slice));
    }
    return bySteps.stream().map(Diff::new).toList();
  }

  /** The rows that the delete files at the end of a first load hide. */
  InOrder<SliceReader.Part> hidden(Step load) throws InterruptedException {
    Window window = planner.plan(List.of(load));
    List<List<Slice>> visible = resolve(window);
    List<List<Slice>> hidden = new ArrayList<>();
    for (int i = 0; i < visible.size(); i++) {
      Live<DataFile> data = window.tasks().get(i).data();
      RoaringBitmap positions = TableFiles.allRows(data.file());
      visible.get(i).forEach(slice -> positions.andNot(slice.positions()));
      if (!positions.isEmpty()) {
        hidden.add(List.of(new Slice(0, false, data, positions)));
      }
    }
    return reader.stream(filter(hidden).stream().flatMap(List::stream).toList());
  }

  private List<List<Slice>> resolve(Window window) throws InterruptedException {
    return new Resolver(files, resources.readers(), window, learns).resolve(reader.workers());
  }

  private List<List<Slice>> filter(List<List<Slice>> byFile) throws InterruptedException {
    return view.filter().passesAll()
        ? byFile
        : reader.workers().map(byFile, s -> view.filter().apply(files, resources.readers(), s));
  }

  private void emit(List<Step> steps, List<Diff> diffs, Commits out) throws InterruptedException {
    for (int from = 0, to; from < diffs.size(); from = to) {
      if (diffs.get(from).streams(groupBytes)) {
        to = from + 1;
        Diff diff = diffs.get(from);
        out.take(steps.get(from), sink -> stream(diff, sink));
      } else {
        to = groupEnd(diffs, from);
        collect(steps.subList(from, to), diffs.subList(from, to), out);
      }
    }
  }

  /** Where the commits end that can be read together with the one at {@code from}. */
  private int groupEnd(List<Diff> diffs, int from) {
    long bytes = 0;
    int rewrites = 0;
    for (int to = from; to < diffs.size(); to++) {
      Diff diff = diffs.get(to);
      bytes += diff.bytes();
      rewrites += diff.hasRewrites() ? 1 : 0;
      if (to > from
          && (bytes > groupBytes || rewrites > MOST_REWRITES || diff.streams(groupBytes))) {
        return to;
      }
    }
    return diffs.size();
  }

  private void stream(Diff diff, ChangeSink out) throws InterruptedException {
    try (InOrder<SliceReader.Part> parts = reader.stream(diff.slices())) {
      for (SliceReader.Part part; (part = parts.next()) != null; ) {
        Op op = part.slice().adds() ? Op.INSERT : Op.DELETE;
        PackedRows rows = part.rows().rows();
        for (int row = 0; row < rows.size(); row++) {
          out.add(op, rows.data(), rows.start(row), rows.end(row));
        }
      }
    }
  }

  private void collect(List<Step> steps, List<Diff> diffs, Commits out)
      throws InterruptedException {
    try (Spills spills = new Spills(resources.budget())) {
      List<Collector> commits = read(diffs, spills);
      reader
          .workers()
          .forEach(commits.stream().flatMap(c -> c.sorts().stream()).toList(), Runnable::run);
      for (int i = 0; i < commits.size(); i++) {
        out.take(steps.get(i), commits.get(i)::emit);
      }
    }
  }

  private List<Collector> read(List<Diff> diffs, Spills spills) throws InterruptedException {
    SharedRead read = new SharedRead(reader);
    List<Collector> commits = new ArrayList<>();
    diffs.forEach(diff -> commits.add(diff.collect(read, view.key(), spills)));
    read.run();
    return commits;
  }

  @Override
  public void close() {
    files.close();
  }
}
