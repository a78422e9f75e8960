package dev.thaw.changelog.iceberg.read;

import dev.thaw.changelog.iceberg.plan.EqualityGroup;
import dev.thaw.changelog.iceberg.plan.FileTask;
import dev.thaw.changelog.iceberg.plan.Live;
import dev.thaw.changelog.iceberg.plan.Window;
import dev.thaw.changelog.iceberg.work.Workers;
import dev.thaw.deletes.DeletedKeys;
import dev.thaw.deletes.RowSource;
import dev.thaw.deletes.TableFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The first half of the read step: turns a window's file tasks into the positions that change. */
public final class Resolver {
  /** With this many delete files, their bounds no longer narrow a search. */
  private static final int MANY_FILES = 32;

  private final TableFiles table;
  private final RowSource source;
  private final Window window;
  private final boolean learns;
  private final Map<EqualityGroup, List<Live<DeleteFile>>> unloaded = new HashMap<>();

  /** With {@code learns}, the keys of data files are remembered for later windows. */
  public Resolver(TableFiles table, RowSource source, Window window, boolean learns) {
    this.table = table;
    this.source = source;
    this.window = window;
    this.learns = learns;
  }

  /** For each task, its slices in the order of their steps. */
  public List<List<Slice>> resolve(Workers workers) throws InterruptedException {
    loadChangedDeletes(workers);
    return workers.map(window.tasks(), this::resolve);
  }

  /** Loads on all threads what the tasks would else all wait for, one file after another. */
  private void loadChangedDeletes(Workers workers) throws InterruptedException {
    Set<Live<DeleteFile>> positional = new LinkedHashSet<>();
    Map<EqualityGroup, Long> oldestData = new HashMap<>();
    for (FileTask task : window.tasks()) {
      task.positional().stream().filter(window::changes).forEach(positional::add);
      task.equality()
          .forEach(group -> oldestData.merge(group, task.data().id().sequence(), Math::min));
    }
    workers.forEach(
        List.copyOf(positional), delete -> table.positionDeletes().load(source, delete.file()));
    List<Live<DeleteFile>> equality = new ArrayList<>();
    oldestData.forEach((group, sequence) ->
        group.changed().stream().filter(d -> d.id().sequence() > sequence).forEach(equality::add));
    workers.forEach(
        equality, d -> table.equalityDeletes().keysLike(d.file()).load(source, d.file()));
    for (EqualityGroup group : oldestData.keySet()) {
      DeletedKeys keys = keys(group);
      unloaded.put(group, group.all().stream().filter(d -> !keys.isLoaded(d.id())).toList());
    }
  }

  private List<Slice> resolve(FileTask task) {
    Live<DataFile> data = task.data();
    boolean comesOrGoes = window.changes(data);
    // Only at these positions can an equality delete, old or new, make a difference.
    RoaringBitmap inDoubt = new RoaringBitmap();
    for (EqualityGroup group : task.equality()) {
      inDoubt.or(candidates(data, group, comesOrGoes ? group.all() : group.changed()));
    }
    boolean positionsChange =
        task.positional().stream().anyMatch(d -> window.changes(d) && positions(d, data) != null);
    if (!comesOrGoes && !positionsChange && inDoubt.isEmpty()) {
      return List.of();
    }
    Timeline timeline = new Timeline(data);
    for (Live<DeleteFile> delete : task.positional()) {
      RoaringBitmap positions = positions(delete, data);
      if (positions != null) {
        timeline.add(delete, positions);
        if (positionsChange && !comesOrGoes && !task.equality().isEmpty()) {
          inDoubt.or(positions);
        }
      }
    }
    inDoubt.and(TableFiles.allRows(data.file()));
    for (EqualityGroup group : task.equality()) {
      if (!inDoubt.isEmpty() && applying(data, group, group.all()).findAny().isPresent()) {
        match(data, group, inDoubt, timeline);
      }
    }
    return timeline.slices(window.silent());
  }

  private @Nullable RoaringBitmap positions(Live<DeleteFile> delete, Live<DataFile> data) {
    return table.positionDeletes().load(source, delete.file()).get(data.id().location());
  }

  private RoaringBitmap candidates(
      Live<DataFile> data, EqualityGroup group, List<Live<DeleteFile>> among) {
    List<DeleteFile> deletes = applying(data, group, among).limit(MANY_FILES).toList();
    if (deletes.isEmpty()) {
      return new RoaringBitmap();
    }
    if (deletes.size() == MANY_FILES) {
      return TableFiles.allRows(data.file());
    }
    if (learns && data.removedBy() == Live.NEVER) {
      keys(group).learn(source, data.file());
    }
    return keys(group).candidates(source, data.file(), deletes);
  }

  private void match(
      Live<DataFile> data, EqualityGroup group, RoaringBitmap positions, Timeline timeline) {
    DeletedKeys keys = keys(group);
    applying(data, group, unloaded.getOrDefault(group, List.of()))
        .forEach(delete -> keys.load(source, delete));
    keys.match(source, data.file(), positions, id -> id.sequence() > data.id().sequence())
        .forEach((id, hits) -> group.stays(id).forEach(delete -> timeline.add(delete, hits)));
  }

  private Stream<DeleteFile> applying(
      Live<DataFile> data, EqualityGroup group, List<Live<DeleteFile>> among) {
    DeletedKeys keys = keys(group);
    return among.stream()
        .filter(delete -> delete.id().sequence() > data.id().sequence() && delete.meets(data))
        .map(Live::file)
        .filter(delete -> keys.mayMatch(delete, data.file()));
  }

  private DeletedKeys keys(EqualityGroup group) {
    return table.equalityDeletes().keysLike(group.all().getFirst().file());
  }
}
