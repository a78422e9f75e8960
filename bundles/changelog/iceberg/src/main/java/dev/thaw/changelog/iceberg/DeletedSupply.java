package dev.thaw.changelog.iceberg;

import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import dev.thaw.changelog.iceberg.plan.Step;
import dev.thaw.changelog.iceberg.read.SliceReader;
import dev.thaw.changelog.iceberg.work.InOrder;
import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Supply;
import dev.thaw.firehose.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a snapshot's delete files hide, each led by its file and position. */
final class DeletedSupply implements Supply {
  private final OpenTable table;
  private final Resources resources;
  private final Step load;
  private final View view;
  private final RowSchema schema;

  DeletedSupply(OpenTable table, Options options, Tables tables, Resources resources) {
    this.table = table;
    this.resources = resources;
    Range range = new Range(table, options);
    load = new Step(null, range.end());
    view = View.of(range.schema(load.to()), options, tables);
    List<Field> fields = new ArrayList<>(view.rows().fields());
    fields.addAll(
        0, List.of(Field.of("_file", Type.Simple.STRING), Field.of("_pos", Type.Simple.LONG)));
    schema = new RowSchema(fields, List.of());
  }

  @Override
  public void run(Outlet outlet) throws InterruptedException {
    IcebergChangelogs.useIcebergsLoader(Thread.currentThread());
    Bookmark start = Bookmark.of("deleted", load, view.schema().schemaId(), 0);
    Batcher batcher = new Batcher(outlet, table.name(), load, schema, start);
    try (table;
        Differ differ = new Differ(table, view, resources, false);
        InOrder<SliceReader.Part> parts = differ.hidden(load)) {
      for (SliceReader.Part part; (part = parts.next()) != null; ) {
        PackedRows rows = part.rows().rows();
        for (int row = 0; row < rows.size(); row++) {
          @Nullable Object[] stored = view.layout().values(rows.data(), rows.start(row));
          @Nullable Object[] values = new @Nullable Object[2 + stored.length];
          values[0] = part.slice().file().location();
          values[1] = (long) part.rows().positions()[row];
          System.arraycopy(stored, 0, values, 2, stored.length);
          batcher.add(Op.DELETE, values, rows.end(row) - rows.start(row));
        }
      }
    }
    batcher.end();
  }
}
