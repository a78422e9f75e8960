package com.example.plugin;

import dev.thaw.base.Settings;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import dev.thaw.deletes.DeleteReaderFactory;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** {@code example:hidden TABLE} in Gogo, with its services injected. */
@Component(
    service = Object.class,
    property = {"osgi.command.scope=example", "osgi.command.function=hidden"})
public final class ByReference {
  private final Tables tables;
  private final List<DeleteReaderFactory> worstFirst;

  @Activate
  public ByReference(
      @Reference Tables tables,
      @Reference(
              cardinality = ReferenceCardinality.AT_LEAST_ONE,
              policyOption = ReferencePolicyOption.GREEDY)
          List<DeleteReaderFactory> worstFirst) {
    this.tables = tables;
    this.worstFirst = worstFirst;
  }

  public String hidden(String table) throws IOException {
    try (OpenTable open = tables.open(Settings.of(Map.of("table", table)))) {
      return DeletedRows.count(open.table(), worstFirst.reversed()) + " rows are hidden";
    }
  }
}
