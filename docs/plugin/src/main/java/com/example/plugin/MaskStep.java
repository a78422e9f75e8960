package com.example.plugin;

import dev.thaw.base.Names;
import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Row;
import dev.thaw.pipeline.Outcome;
import dev.thaw.pipeline.Step;
import dev.thaw.pipeline.StepFactory;
import dev.thaw.swap.Provided;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** {@code step.ALIAS = mask}: replaces the text in a column with stars. */
@Component
@Provided(name = "mask")
public final class MaskStep implements StepFactory {
  private static final String MASK = "***";

  @Override
  public List<Setting> settings(Settings given) {
    return List.of(Setting.shaping("column", "The column to hide."));
  }

  @Override
  public Step open(String alias, Settings settings) {
    String column = settings.required("column");
    return rows -> rows.stream().map(row -> mask(row, column)).toList();
  }

  private static Outcome mask(Row row, String column) {
    int index = row.schema().indexOf(column);
    if (index < 0) {
      throw new ThawException(
          "Cannot mask the column " + column + ". " + Names.suggest(column, row.schema().names()));
    }
    Object[] values = row.values().toArray();
    switch (values[index]) {
      case null -> {}
      case String _ -> values[index] = MASK;
      default -> throw new ThawException("Cannot mask the column " + column + ": it is not text.");
    }
    return new Outcome.Keep(new Row(row.schema(), row.op(), values));
  }
}
