package dev.thaw.itest.bench.flink;

import dev.thaw.itest.bench.changelog.Yardstick;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** Times queries on a mini-cluster that stays up, from the submission of a job to its end. */
public final class Jobs implements AutoCloseable {
  private static final int PARALLELISM = 2;
  private static final LongAdder COUNT = new LongAdder();

  private final MiniCluster cluster;

  /** Counts the rows that reach it, so that no time is reported for a wrong result. */
  public static final class Counted extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public boolean eval(@Nullable Long any) {
      COUNT.increment();
      return true;
    }

    @Override
    public boolean isDeterministic() {
      return false;
    }
  }

  Jobs() throws Exception {
    Configuration loopback = new Configuration();
    for (String part :
        List.of("jobmanager.bind-host", "taskmanager.bind-host", "rest.bind-address")) {
      loopback.setString(part, "127.0.0.1");
    }
    cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(loopback)
                .withRandomPorts()
                .setNumSlotsPerTaskManager(PARALLELISM)
                .build());
    cluster.start();
  }

  /**
   * The seconds of a query that calls {@code counted} on so many rows, and may read as many {@code
   * numbers}.
   */
  double time(long rows, String query, String... definitions) throws Exception {
    StreamExecutionEnvironment environment = new StreamExecutionEnvironment(new Configuration());
    environment.setParallelism(PARALLELISM);
    StreamTableEnvironment tables = StreamTableEnvironment.create(environment);
    tables.getConfig().set("table.exec.iceberg.infer-source-parallelism", "false");
    tables.createTemporaryFunction("counted", Counted.class);
    if (query.contains("JOIN")) {
      tables.createTemporaryView("numbers", environment.fromSequence(1, rows));
    }
    List.of(definitions).forEach(tables::executeSql);
    Table result = tables.sqlQuery(query);
    tables
        .createStatementSet()
        .addInsert(TableDescriptor.forConnector("blackhole").build(), result)
        .attachAsDataStream();
    JobGraph job = environment.getStreamGraph().getJobGraph();
    return Yardstick.time(
        query,
        () -> {
          job.setJobID(new JobID());
          cluster.executeJobBlocking(job);
          return COUNT.sumThenReset();
        },
        rows);
  }

  @Override
  public void close() throws Exception {
    cluster.close();
  }
}
