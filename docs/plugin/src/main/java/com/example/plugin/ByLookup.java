package com.example.plugin;

import dev.thaw.base.Settings;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import dev.thaw.deletes.DeleteReaderFactory;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code example:lookup TABLE} in Gogo, which asks the service registry for the readers. */
@Component(
    service = Object.class,
    property = {"osgi.command.scope=example", "osgi.command.function=lookup"})
public final class ByLookup {
  private final BundleContext context;
  private final Tables tables;

  @Activate
  public ByLookup(BundleContext context, @Reference Tables tables) {
    this.context = context;
    this.tables = tables;
  }

  public String lookup(String table) throws IOException, InvalidSyntaxException {
    List<ServiceReference<DeleteReaderFactory>> worstFirst =
        context.getServiceReferences(DeleteReaderFactory.class, null).stream().sorted().toList();
    try (OpenTable open = tables.open(Settings.of(Map.of("table", table)))) {
      List<DeleteReaderFactory> readers =
          worstFirst.reversed().stream().map(context::getService).toList();
      return DeletedRows.count(open.table(), readers) + " rows are hidden";
    } finally {
      worstFirst.forEach(context::ungetService);
    }
  }
}
