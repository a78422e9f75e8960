package dev.thaw.pipeline.engine;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.pipeline.Mirror;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.swap.Lease;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a sink's table, and the rows that its checkpoint stands for. */
record Audit(Plan plan, Parts parts) {
  /** Returns the checkpoint's label. */
  String read(Consumer<Row> expected, Consumer<Row> stored)
      throws OutageException, InterruptedException {
    Identity identity = Identity.of(plan, parts, Lessor.IMPATIENT);
    try (Lease<SinkFactory> sink = Lessor.IMPATIENT.lease(parts.sinks(), plan.sink());
        Mirror mirror =
            sink.get()
                .mirror(plan.sinkContext())
                .orElseThrow(cannot("a " + plan.sink().provider() + " sink holds no table"))) {
      Checkpoint checkpoint =
          mirror.checkpoint().map(Checkpoint::read).orElseThrow(cannot("it has not run yet"));
      checkpoint.mustFit(identity);
      if (!checkpoint.endsCommit()) {
        throw cannot("its first load is not complete").get();
      }
      RowSchema schema =
          readSource(contentsAt(checkpoint), row -> expected.accept(mirror.asStored(row)));
      if (schema == null) {
        throw cannot("its source gave no schema").get();
      }
      mirror.read(schema, stored);
      return checkpoint.label().orElse("");
    }
  }

  private Settings contentsAt(Checkpoint checkpoint) throws InterruptedException {
    try (Lease<FirehoseFactory> source = Lessor.IMPATIENT.lease(parts.sources(), plan.source())) {
      return checkpoint
          .snapshot()
          .flatMap(id -> source.get().contentsAt(plan.source().settings(), id))
          .orElseThrow(cannot("its source has no snapshot to compare with"));
    }
  }

  /** Passes on each row less the fields that steps added, and returns the schema that is left. */
  private @Nullable RowSchema readSource(Settings settings, Consumer<Row> rows)
      throws InterruptedException {
    RowSchema schema = null;
    try (Upstream upstream =
        Upstream.open(plan.reading(settings), parts, new Monitor(plan.name()), Checkpoint.NONE)) {
      while (true) {
        switch (upstream.take(Duration.ofDays(1))) {
          case Parcel parcel -> schema = project(parcel, rows);
          case Conveyor.Failure(Throwable cause) -> throw new Delivery.UpstreamFailure(cause);
          case Conveyor.Signal.IDLE -> {}
          case Conveyor.Signal.ENDED -> {
            return schema;
          }
        }
      }
    }
  }

  private static RowSchema project(Parcel parcel, Consumer<Row> rows) {
    RowSchema all = parcel.batch().schema();
    RowSchema own =
        new RowSchema(
            all.fields().stream().filter(field -> !parcel.added().contains(field.name())).toList(),
            all.key());
    List<Integer> indexes = own.names().stream().map(all::indexOf).toList();
    for (Row row : parcel.rows()) {
      @Nullable Object[] values = new @Nullable Object[indexes.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = row.get(indexes.get(i));
      }
      rows.accept(new Row(own, Op.INSERT, values));
    }
    return own;
  }

  private Supplier<ThawException> cannot(String why) {
    return () -> new ThawException("Cannot verify the pipeline " + plan.name() + ": " + why + ".");
  }
}
