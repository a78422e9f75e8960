package dev.thaw.runtime.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;

/** One mini-cluster on loopback, which the tests share. */
final class Cluster {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Map<UUID, Queue<Row>> RESULTS = new ConcurrentHashMap<>();
  private static final MiniCluster SHARED = start(new Configuration(), 1, 8);

  private Cluster() {}

  static Configuration loopback() {
    Configuration configuration = new Configuration();
    for (String key :
        List.of(
            "jobmanager.rpc.address",
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host",
            "rest.address",
            "rest.bind-address")) {
      configuration.setString(key, "127.0.0.1");
    }
    return configuration;
  }

  static MiniCluster start(Configuration more, int taskManagers, int slots) {
    Configuration configuration = loopback();
    configuration.addAll(more);
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration)
                .withRandomPorts()
                .setNumTaskManagers(taskManagers)
                .setNumSlotsPerTaskManager(slots)
                .build());
    try {
      cluster.start();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
    return cluster;
  }

  static JobID submit(MiniCluster cluster, StreamExecutionEnvironment environment)
      throws Exception {
    return cluster.submitJob(environment.getStreamGraph().getJobGraph()).get().getJobID();
  }

  static void await(Callable<Boolean> condition) throws Exception {
    long end = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.call()) {
      assertThat(System.nanoTime() - end).as("the time left to wait").isNegative();
      Thread.sleep(5);
    }
  }

  /** The rows that are left when changes are applied in order. Retracting an absent row fails. */
  static List<Row> materialized(Collection<Row> changes) {
    List<Row> table = new ArrayList<>();
    for (Row change : changes) {
      Row row = Row.copy(change);
      row.setKind(RowKind.INSERT);
      if (change.getKind() == RowKind.INSERT || change.getKind() == RowKind.UPDATE_AFTER) {
        table.add(row);
      } else {
        assertThat(table.remove(row)).as("%s retracts a row that is there", change).isTrue();
      }
    }
    return table;
  }

  /** One job of SQL queries on the shared cluster. */
  static final class Job implements AutoCloseable {
    final StreamExecutionEnvironment environment =
        new StreamExecutionEnvironment(new Configuration());
    final StreamTableEnvironment tables = StreamTableEnvironment.create(environment);
    private JobID id;

    Job(int parallelism, String... statements) {
      environment.setParallelism(parallelism);
      List.of(statements).forEach(tables::executeSql);
    }

    /** Adds a query, whose changes come into the result while the job runs. */
    Queue<Row> query(String sql) {
      UUID name = UUID.randomUUID();
      RESULTS.put(name, new ConcurrentLinkedQueue<>());
      tables
          .toChangelogStream(
              tables.sqlQuery(sql),
              org.apache.flink.table.api.Schema.derived(),
              ChangelogMode.all())
          .map(row -> RESULTS.get(name).add(row))
          .sinkTo(new DiscardingSink<>());
      return RESULTS.get(name);
    }

    void start() throws Exception {
      id = submit(SHARED, environment);
    }

    /** Waits for the end, and throws what the job failed with. */
    void finish() throws Exception {
      JobResult result = SHARED.requestJobResult(id).get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      id = null;
      result.toJobExecutionResult(getClass().getClassLoader());
    }

    /** The changes of one query that ends, as text. */
    List<String> run(String sql) throws Exception {
      Queue<Row> changes = query(sql);
      start();
      finish();
      return changes.stream().map(Row::toString).toList();
    }

    @Override
    public void close() {
      if (id != null) {
        SHARED.cancelJob(id).join();
      }
    }
  }
}
