package dev.thaw.itest.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.implementation.RequestRateTooLargeException;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.felix.framework.Felix;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;

/** The distribution's bundles in a Felix of this test's own. */
@Timeout(120)
class FelixTest {
  private static final int IN_FLIGHT = 1_000;
  private static final String SHARED =
      "dev.thaw.base;dev.thaw.shell;version=1.0.0,picocli;version=4.7.7,"
          + "org.slf4j;org.slf4j.event;org.slf4j.helpers;org.slf4j.spi;version=2.0.20";
  private static final String JARS =
      """
      org.osgi.util.function org.osgi.util.promise org.osgi.service.component org.apache.felix.scr
      jackson-core fastcsv caffeine sqlite-jdbc postgresql dev.thaw.swap dev.thaw.firehose.api
      dev.thaw.format dev.thaw.lib.google dev.thaw.lib.flink dev.thaw.lookup.api dev.thaw.lookup.retry
      dev.thaw.lookup.jdbc dev.thaw.lookup.cosmos dev.thaw.lookup.table dev.thaw.shell.lookup\
      """;

  @TempDir Path folder;

  private final Map<String, Bundle> bundles = new LinkedHashMap<>();
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private Felix felix;

  @BeforeEach
  void start() throws Exception {
    Path home = StoreContract.distribution();
    felix =
        new Felix(
            Map.of(
                Constants.FRAMEWORK_STORAGE,
                folder.resolve("cache").toString(),
                Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                SHARED,
                "felix.service.urlhandlers",
                "false"));
    felix.start();
    for (String name : JARS.split("\\s+", -1)) {
      Path jar =
          Stream.of("bundles", "lib")
              .map(in -> home.resolve(in, name + ".jar"))
              .filter(Files::exists)
              .findFirst()
              .orElseThrow();
      bundles.put(name, felix.getBundleContext().installBundle(jar.toUri().toString()));
    }
    for (Bundle bundle : bundles.values()) {
      bundle.start();
    }
  }

  @AfterEach
  void stop() throws Exception {
    if (felix != null) {
      felix.stop();
      felix.waitForStop(60_000);
    }
  }

  /** A writer's lock holds every lookup in its retries for as long as the bundles are updated. */
  @Test
  void updatingTheClassifierOrTheRetriesFailsNoLookupInFlight() throws Exception {
    String url = "jdbc:sqlite:" + folder.resolve("crm.db");
    // The container's own driver: a second copy of SQLite in this process would not see its locks.
    Class<?> sqlite = bundles.get("sqlite-jdbc").loadClass("org.sqlite.JDBC");
    Driver driver = (Driver) sqlite.getConstructor().newInstance();
    try (Connection writer = driver.connect(url, new Properties());
        Statement sql = writer.createStatement()) {
      sql.execute("CREATE TABLE t (id INTEGER PRIMARY KEY)");
      sql.execute("INSERT INTO t VALUES " + each("(%d)", ","));
      Pipe keys = Pipe.open();
      Console console =
          new Console(
              Channels.newInputStream(keys.source()),
              out,
              new PrintStream(err, true, UTF_8),
              false,
              false,
              folder);
      List<String> arguments = List.of("jdbc", "--set=url=" + url, "--set=table=t", "--explain");
      Command command = (Command) service(Command.class.getName());
      FutureTask<Integer> exit =
          new FutureTask<>(() -> CommandRunner.run("lookup", command, arguments, console));
      Thread.ofPlatform().daemon().start(exit);

      awaitExplained("table: attempt 1 answered", 1);
      sql.execute("BEGIN EXCLUSIVE");
      try (OutputStream typed = Channels.newOutputStream(keys.sink())) {
        typed.write(each("%d", "\n").getBytes(UTF_8));
      }
      awaitExplained(": attempt 1 failed", IN_FLIGHT);
      for (int update = 1; update <= 10; update++) {
        bundles.get(update % 2 == 0 ? "dev.thaw.lookup.retry" : "dev.thaw.lookup.jdbc").update();
        awaitExplained("table: attempt 1 failed", update);
      }
      assertThat(out.size()).isZero();
      sql.execute("COMMIT");
      assertThat(exit.get(60, SECONDS)).as(err.toString(UTF_8).lines().toList().getLast()).isZero();
    }
    assertThat(out.toString(UTF_8))
        .isEqualTo(each("{\"key\":\"%1$d\",\"rows\":[{\"id\":%1$d}]}\n", ""));
  }

  /** By reflection, since the container has its own copy of each type in the call. */
  @Test
  void theServiceRetriesWithAClassifierOfAnotherBundle() throws Exception {
    Bundle table = bundles.get("dev.thaw.lookup.table");
    Class<?> futures = table.loadClass("com.google.api.core.ApiFutures");
    Class<?> converter = table.loadClass("dev.thaw.lookup.table.AsyncLookupRetries$RowConverter");
    Method row =
        table
            .loadClass("org.apache.flink.table.data.GenericRowData")
            .getMethod("of", Object[].class);
    Supplier<Object> read =
        List.of(
                    futures
                        .getMethod("immediateFailedFuture", Throwable.class)
                        .invoke(null, new RequestRateTooLargeException()),
                    futures.getMethod("immediateFuture", Object.class).invoke(null, 7))
                .iterator()
            ::next;
    Object toRows =
        Proxy.newProxyInstance(
            converter.getClassLoader(),
            new Class<?>[] {converter},
            (_, _, value) -> List.of(row.invoke(null, (Object) value)));
    Object service = service("dev.thaw.lookup.table.LookupRetries");
    Method lookup =
        service.getClass().getMethod("lookup", String.class, Supplier.class, converter, int.class);
    CompletableFuture<?> rows =
        (CompletableFuture<?>) lookup.invoke(service, "cosmos", read, toRows, 1);
    assertThat(rows.get(60, SECONDS)).hasToString("[+I(7)]");
  }

  private Object service(String type) throws Exception {
    BundleContext context = felix.getBundleContext();
    return context.getService(context.getAllServiceReferences(type, null)[0]);
  }

  private void awaitExplained(String words, int times) throws InterruptedException {
    while (err.toString(UTF_8).lines().filter(line -> line.contains(words)).count() < times) {
      assertThat(err.toString(UTF_8)).doesNotContain("lookup: ");
      Thread.sleep(10);
    }
  }

  private static String each(String format, String separator) {
    return IntStream.range(0, IN_FLIGHT).mapToObj(format::formatted).collect(joining(separator));
  }
}
