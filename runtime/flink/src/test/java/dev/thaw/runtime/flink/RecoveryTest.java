package dev.thaw.runtime.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A job mirrors a table in Flink's state, and counts the changes that fit the mirror. One that is
 * lost, repeated or out of order spoils the count.
 */
class RecoveryTest {
  private static final int FILES = 4;
  private static final int LOADED = 80_000;
  private static final int UPDATED = 6_000;

  /** The load, three commits of updates, and one of deletes. */
  private static final long CHANGES = LOADED + 3 * 2 * UPDATED + 100;

  private static final AtomicLong FITTING = new AtomicLong();
  private static final AtomicLong MISFITS = new AtomicLong();

  @TempDir static Path folder;
  @AutoClose private MiniCluster cluster;

  @BeforeAll
  static void writeTable() {
    TestTable table = TestTable.at(folder.resolve("table")).key("id").create();
    table.commit(change -> {
      for (long first = 0; first < LOADED; first += LOADED / FILES) {
        change.insert(rows(table, TestTable.keys(first, first + LOADED / FILES - 1), 0));
      }
    });
    long[] scattered = LongStream.range(0, UPDATED).map(i -> i * (LOADED / UPDATED)).toArray();
    Predicate<Record> hit = table.hasKey(scattered);
    table
        .commit(change ->
            change
                .rewrite(hit, rows -> rows.stream().filter(hit.negate()).toList())
                .insert(rows(table, scattered, 1)))
        .commit(change ->
            change
                .deleteEqual(List.of("id"), rows(table, scattered, 1))
                .insert(rows(table, scattered, 2)))
        .commit(change -> change.deletePositions(hit).insert(rows(table, scattered, 3)))
        .deleteByKey(TestTable.keys(1, 100));
  }

  /** Wide, so that few of them fit in the network's buffers. */
  private static List<Record> rows(TestTable table, long[] keys, int revision) {
    return Arrays.stream(keys)
        .mapToObj(key -> table.row(key, ".".repeat(300) + key + "." + revision))
        .toList();
  }

  @BeforeEach
  void startCluster() {
    FITTING.set(0);
    MISFITS.set(0);
    // With small buffers the readers cannot be far ahead, so a barrier finds them in mid-file.
    cluster =
        Cluster.start(
            Configuration.fromMap(
                Map.of(
                    "heartbeat.interval",
                    "100ms",
                    "taskmanager.memory.segment-size",
                    "4kb",
                    "taskmanager.memory.network.min",
                    "8mb",
                    "taskmanager.memory.network.max",
                    "8mb")),
            2,
            2);
  }

  @Test
  void aTaskManagerDiesInMidCommit() throws Exception {
    JobID job = submit(4, Map.of());
    int victim = 0;
    for (long reached : List.of(2_000L, LOADED + 1L)) {
      Cluster.await(() -> FITTING.get() >= reached);
      cluster.triggerCheckpoint(job).get();
      long saved = FITTING.get();
      assertThat(saved).isLessThan(reached < LOADED ? LOADED : CHANGES + 1);
      Cluster.await(() -> FITTING.get() >= Math.min(CHANGES, saved + 2_000));
      cluster.terminateTaskManager(victim++).get();
      int killed = victim;
      Cluster.await(() -> restarts(job) >= killed);
      FITTING.set(0);
      cluster.startTaskManager();
    }
    assertExact(job);
  }

  @Test
  void aTaskManagerDiesBeforeAnyCheckpoint() throws Exception {
    JobID job = submit(4, Map.of());
    Cluster.await(() -> FITTING.get() > LOADED);
    cluster.terminateTaskManager(0).get();
    cluster.startTaskManager();
    assertExact(job);
  }

  @Test
  void aSavepointRestoresAtAnotherParallelism() throws Exception {
    JobID job = submit(2, Map.of());
    for (int parallelism : List.of(4, 1, 3)) {
      long reached = parallelism == 3 ? LOADED + 1 : FITTING.get() + 1_000;
      Cluster.await(() -> FITTING.get() >= Math.min(CHANGES, reached));
      String savepoint =
          cluster
              .stopWithSavepoint(
                  job,
                  folder.resolve("savepoints").toString(),
                  false,
                  SavepointFormatType.CANONICAL)
              .get();
      assertThat(FITTING.get()).isLessThan(parallelism == 4 ? LOADED : CHANGES + 1);
      job = submit(parallelism, Map.of("execution.state-recovery.path", savepoint));
    }
    assertExact(job);
  }

  private int restarts(JobID job) throws Exception {
    return cluster
        .getExecutionGraph(job)
        .get()
        .getAllExecutionVertices()
        .iterator()
        .next()
        .getCurrentExecutionAttempt()
        .getAttemptNumber();
  }

  /** Stopping waits for whatever is still on its way. */
  private void assertExact(JobID job) throws Exception {
    Cluster.await(() -> FITTING.get() >= CHANGES || MISFITS.get() > 0);
    Cluster.await(() ->
        cluster
            .stopWithSavepoint(
                job, folder.resolve("savepoints").toString(), false, SavepointFormatType.CANONICAL)
            .handle((_, failure) -> failure == null)
            .get());
    assertThat(MISFITS).hasValue(0);
    assertThat(FITTING).hasValue(CHANGES);
  }

  private JobID submit(int parallelism, Map<String, String> more) throws Exception {
    Configuration configuration = Configuration.fromMap(more);
    configuration.setString("execution.checkpointing.interval", "1h");
    configuration.setString("execution.checkpointing.min-pause", "1h");
    configuration.setString(
        "execution.checkpointing.dir", folder.resolve("checkpoints").toUri().toString());
    configuration.setString("execution.buffer-timeout.interval", "5ms");
    configuration.setString("restart-strategy.type", "fixed-delay");
    configuration.setString("restart-strategy.fixed-delay.attempts", "10");
    configuration.setString("restart-strategy.fixed-delay.delay", "50ms");
    StreamExecutionEnvironment environment = new StreamExecutionEnvironment(configuration);
    environment.setParallelism(parallelism);
    ThawSource.of(
            Map.of(
                "table",
                folder.resolve("table").toString(),
                "start",
                "earliest",
                "commits-ahead",
                "2"))
        .stream(environment, "orders")
        .keyBy(row -> row.getLong(0))
        .map(new Mirror())
        .uid("mirror")
        .map(new Tally())
        .uid("tally")
        .setParallelism(1)
        .sinkTo(new DiscardingSink<>())
        .setParallelism(1);
    return Cluster.submit(cluster, environment);
  }

  /** Says whether a change fits the row that its key has, slowly enough for the test to step in. */
  private static final class Mirror extends RichMapFunction<RowData, Boolean> {
    private static final long serialVersionUID = 1L;

    @Override
    public Boolean map(RowData change) throws IOException {
      if (change.getLong(0) % 97 == 0) {
        LockSupport.parkNanos(
            2_000_000L * getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks());
      }
      var name = getRuntimeContext().getState(new ValueStateDescriptor<>("name", String.class));
      boolean adds =
          change.getRowKind() == RowKind.INSERT || change.getRowKind() == RowKind.UPDATE_AFTER;
      boolean fits = Objects.equals(name.value(), adds ? null : change.getString(1).toString());
      name.update(adds ? change.getString(1).toString() : null);
      return fits;
    }
  }

  /** Counts in Flink's state. */
  private static final class Tally implements MapFunction<Boolean, Boolean>, CheckpointedFunction {
    private static final long serialVersionUID = 1L;
    private transient ListState<Long> state;
    private long count;

    @Override
    public void initializeState(FunctionInitializationContext context) throws Exception {
      state =
          context
              .getOperatorStateStore()
              .getListState(new ListStateDescriptor<>("count", Long.class));
      state.get().forEach(saved -> count = saved);
      FITTING.set(count);
    }

    @Override
    public Boolean map(Boolean fits) {
      MISFITS.addAndGet(fits ? 0 : 1);
      FITTING.set(++count);
      return fits;
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) throws Exception {
      state.update(List.of(count));
    }
  }
}
