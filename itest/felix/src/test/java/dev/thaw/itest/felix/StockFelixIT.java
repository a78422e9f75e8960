package dev.thaw.itest.felix;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.ops4j.pax.exam.CoreOptions.junitBundles;
import static org.ops4j.pax.exam.CoreOptions.options;
import static org.ops4j.pax.exam.CoreOptions.provision;

import dev.thaw.base.Settings;
import dev.thaw.changelog.Changelogs;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import dev.thaw.deletes.DeleteReaderFactory;
import dev.thaw.deletes.TableFiles;
import dev.thaw.firehose.Firehose;
import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.ProviderUser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.inject.Inject;
import org.apache.iceberg.FileScanTask;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.ConfigurationAdmin;

/** Runs inside a consumer bundle, in a Felix that has our bundles and nothing of our launcher. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
public class StockFelixIT {
  private static final String COLUMNAR = "dev.thaw.deletes.columnar";

  private interface Event {
    void happen() throws Exception;
  }

  @Inject private BundleContext context;

  @Configuration
  public Option[] container() throws IOException {
    Fixtures.writeTables();
    return options(provision(Fixtures.bundles()), junitBundles());
  }

  @Test
  public void everyBundleIsActiveAndIcebergIsOneOfThem() {
    for (Bundle bundle : context.getBundles()) {
      assertEquals(bundle.getSymbolicName(), Bundle.ACTIVE, bundle.getState());
    }
    assertEquals(
        "dev.thaw.lib.iceberg", FrameworkUtil.getBundle(FileScanTask.class).getSymbolicName());
  }

  @Test
  public void lookupFindsBothReadersWithTheColumnarOneFirst() throws Exception {
    List<ServiceReference<DeleteReaderFactory>> readers =
        context.getServiceReferences(DeleteReaderFactory.class, null).stream()
            .sorted(Comparator.reverseOrder())
            .toList();
    assertEquals(
        List.of(COLUMNAR, "dev.thaw.deletes.generic"),
        readers.stream().map(reader -> reader.getBundle().getSymbolicName()).toList());
    try (OpenTable table = service(Tables.class).open(settings("parquet"));
        TableFiles files = new TableFiles(table.table());
        var tasks = table.table().newScan().planFiles()) {
      FileScanTask task = tasks.iterator().next();
      for (ServiceReference<DeleteReaderFactory> reader : readers) {
        assertEquals(
            "{1,3}",
            context.getService(reader).deletedPositions(files, task.file(), task.deletes()) + "");
      }
    }
  }

  @Test
  public void lookupFindsAChangelogThatReadsEveryFormat() throws Exception {
    for (String format : List.of("parquet", "orc", "avro")) {
      List<String> changes = new ArrayList<>();
      try (Firehose firehose = service(Changelogs.class).open(settings(format), null)) {
        while (firehose.hasMore()) {
          var row = firehose.nextRow();
          changes.add(row.op() + " " + row.get("id"));
        }
      }
      assertEquals(
          format,
          "[INSERT 1, INSERT 2, INSERT 3, INSERT 4, DELETE 2, DELETE 4]",
          changes.toString().toUpperCase(Locale.ROOT));
    }
  }

  @Test(timeout = 120_000)
  public void swappingTheColumnarReaderInMidChangelogChangesNoByte() throws Exception {
    Bundle columnar =
        Arrays.stream(context.getBundles())
            .filter(bundle -> COLUMNAR.equals(bundle.getSymbolicName()))
            .findFirst()
            .orElseThrow();
    List<String> undisturbed = read(Map.of());
    keepTheChangelogFromReadingFarAhead();
    int quarter = undisturbed.size() / 4;
    long genericBefore = unitsDoneBy("generic");
    List<String> disturbed =
        read(Map.of(1, columnar::stop, quarter, columnar::start, 2 * quarter, columnar::update));

    assertEquals(undisturbed.size(), disturbed.size());
    for (int i = 0; i < undisturbed.size(); i++) {
      assertEquals("record " + i, undisturbed.get(i), disturbed.get(i));
    }
    assertTrue("the generic reader stood in", unitsDoneBy("generic") > genericBefore);
    assertTrue("the updated reader took over", unitsDoneBy("columnar") > 0);
  }

  private void keepTheChangelogFromReadingFarAhead() throws Exception {
    service(ConfigurationAdmin.class)
        .getConfiguration("dev.thaw.changelog", "?")
        .update(FrameworkUtil.asDictionary(Map.of("memory", "2MB")));
    while (context.getServiceReferences(Changelogs.class, "(memory=2MB)").isEmpty()) {
      Thread.sleep(10);
    }
  }

  private List<String> read(Map<Integer, Event> events) throws Exception {
    List<String> records = new ArrayList<>();
    try (Firehose firehose = service(Changelogs.class).open(settings("long"), null)) {
      while (firehose.hasMore()) {
        records.add(firehose.nextRowWithRaw().raw());
        if (events.containsKey(records.size())) {
          events.get(records.size()).happen();
        }
      }
    }
    return records;
  }

  private long unitsDoneBy(String reader) throws Exception {
    return context.getServiceReferences(ProviderUser.class, null).stream()
        .flatMap(user -> context.getService(user).providers().stream())
        .filter(provider -> provider.name().equals(reader))
        .mapToLong(ProviderStatus::completed)
        .sum();
  }

  private <T> T service(Class<T> type) {
    return context.getService(context.getServiceReference(type));
  }

  private static Settings settings(String table) {
    return Settings.of(
        Map.of("table", System.getProperty("thaw.tables") + "/" + table, "start", "earliest"));
  }
}
