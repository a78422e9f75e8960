package dev.thaw.itest.karaf;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import javax.inject.Inject;
import org.apache.karaf.features.Feature;
import org.apache.karaf.features.FeaturesService;
import org.junit.FixMethodOrder;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.MethodSorters;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.wiring.FrameworkWiring;

/** One stock Karaf with no network, taken through these steps in order. */
@RunWith(PaxExam.class)
@ExamReactorStrategy(PerClass.class)
@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class StockKarafIT {
  @Inject private BundleContext context;
  @Inject private FeaturesService features;

  private final Path karaf = Path.of(System.getProperty("karaf.base", ""));
  private final Path work = Path.of(System.getProperty("thaw.work", ""));

  @Configuration
  public Option[] container() throws Exception {
    return StockKaraf.options();
  }

  @Test
  public void step1EachFeatureInstallsAloneAndOffersItsServices() throws Exception {
    String version = System.getProperty("thaw.version");
    features.addRepository(
        URI.create("mvn:dev.thaw/dev.thaw.features/" + version + "/xml/features"));
    List<String> names =
        Arrays.stream(features.listFeatures())
            .filter(feature -> feature.getName().startsWith("thaw-") && !feature.isHidden())
            .map(Feature::getName)
            .toList();
    assertTrue(names.toString(), names.containsAll(Set.of("thaw-deletes", "thaw-changelog")));
    for (String name : names) {
      features.installFeature(name);
      for (Bundle bundle : ours()) {
        assertEquals(name + ": " + bundle, Bundle.ACTIVE, bundle.getState());
        assertServicesStart(name, bundle);
      }
      features.uninstallFeature(name);
      assertEquals(List.of(), ours());
      dropUninstalledClasses();
    }
  }

  @Test
  public void step2AnAttachedShellReadsAChangelog() throws Exception {
    features.installFeatures(
        Set.of("thaw-changelog", "thaw-firehose", "thaw-jdbc", "thaw-shell"),
        EnumSet.noneOf(FeaturesService.Option.class));
    Checkout.eventually("the socket is there", () -> Files.exists(karaf.resolve("data/thaw.sock")));
    for (String format : List.of("parquet", "orc", "avro")) {
      String table = work.resolve(format).toString();
      String changes = Checkout.attach(karaf, "thaw:changes '" + table + "'");
      assertEquals(6, changes.lines().count());
      assertEquals(Checkout.thaw("changes", table), changes);
    }
  }

  @Test
  public void step3APipelineWithALookupLosesNothingToASwapOrANewFeature() throws Exception {
    int written = append(0);
    Files.writeString(
        karaf.resolve("etc/dev.thaw.pipeline-orders.cfg"),
        """
        source = files
        source.path = %1$s/orders.jsonl
        source.follow = true
        source.poll = 10ms
        lookup.home = jdbc
        lookup.home.url = jdbc:sqlite:%1$s/crm.db
        lookup.home.table = customers
        lookup.home.on = id=customer
        lookup.home.columns = city
        sink = file
        sink.path = %1$s/out.jsonl
        """
            .formatted(work));
    awaitRows(written);

    Path jar = Checkout.file("runtime/felix/target/thaw/bundles/dev.thaw.lookup.jdbc.jar");
    written = appendDuring(written, () -> Checkout.attach(karaf, "thaw:swap '" + jar + "'"));
    List<Bundle> stopped = new CopyOnWriteArrayList<>();
    SynchronousBundleListener watch =
        event -> {
          if (event.getType() == BundleEvent.STOPPED) {
            stopped.add(event.getBundle());
          }
        };
    context.addBundleListener(watch);
    written =
        appendDuring(
            written,
            () -> {
              features.installFeature("thaw-kafka");
              return "";
            });
    context.removeBundleListener(watch);
    awaitRows(written);

    assertEquals(List.of(), stopped);
    assertTrue(Checkout.attach(karaf, "thaw:status").matches("(?is).*orders +running.*"));
    List<String> rows = Files.readAllLines(work.resolve("out.jsonl"));
    assertEquals(written, rows.size());
    for (int id = 0; id < written; id++) {
      String row = rows.get(id);
      assertTrue(row, row.contains("\"id\":" + id + ",") && row.contains("\"city" + id % 3 + "\""));
    }
  }

  @Test
  public void step4TheKarInDeployInstallsEverything() throws Exception {
    Path copy = Files.copy(Checkout.kar(), karaf.resolve("all.kar"));
    Files.move(copy, karaf.resolve("deploy/all.kar"));
    Checkout.eventually(
        "all of Thaw is active",
        () ->
            features.isInstalled(features.getFeature("thaw"))
                && ours().stream().allMatch(bundle -> bundle.getState() == Bundle.ACTIVE));
  }

  private void dropUninstalledClasses() throws InterruptedException {
    CountDownLatch done = new CountDownLatch(1);
    context.getBundle(0).adapt(FrameworkWiring.class).refreshBundles(null, _ -> done.countDown());
    done.await();
  }

  private List<Bundle> ours() {
    return Arrays.stream(context.getBundles())
        .filter(bundle -> String.valueOf(bundle.getSymbolicName()).startsWith("dev.thaw."))
        .toList();
  }

  /** Each service that the manifest promises is registered, and its component activates. */
  private void assertServicesStart(String feature, Bundle bundle) {
    String promised = Objects.toString(bundle.getHeaders().get("Provide-Capability"), "");
    ServiceReference<?>[] services = bundle.getRegisteredServices();
    assertTrue(feature + ": " + bundle, services != null || !promised.contains("osgi.service;"));
    for (int i = 0; services != null && i < services.length; i++) {
      assertTrue(feature + ": " + services[i], context.getService(services[i]) != null);
      context.ungetService(services[i]);
    }
  }

  private int appendDuring(int from, Callable<String> action) throws Exception {
    FutureTask<String> task = new FutureTask<>(action);
    Thread.ofPlatform().start(task);
    int written = from;
    while (!task.isDone()) {
      written = append(written);
      Thread.sleep(10);
    }
    task.get();
    return append(written);
  }

  private int append(int from) throws IOException {
    List<String> lines =
        IntStream.range(from, from + 50)
            .mapToObj(id -> "{\"id\":%d,\"customer\":%d}".formatted(id, id % 3))
            .toList();
    Files.write(work.resolve("orders.jsonl"), lines, CREATE, APPEND);
    return from + lines.size();
  }

  private void awaitRows(int count) throws Exception {
    Path out = work.resolve("out.jsonl");
    Checkout.eventually(
        count + " rows are stored",
        () -> Files.exists(out) && Files.readAllLines(out).size() >= count);
  }
}
