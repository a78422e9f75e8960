package dev.thaw.changelog.iceberg;

import dev.thaw.base.Amounts;
import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.changelog.Changelogs;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import dev.thaw.changelog.iceberg.read.Readers;
import dev.thaw.deletes.DeleteReaderFactory;
import dev.thaw.deletes.MemoryBudget;
import dev.thaw.firehose.BufferedFirehose;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Supply;
import dev.thaw.swap.Provided;
import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.ProviderUser;
import dev.thaw.swap.Providers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Opens changelogs. They share its delete readers, its memory budget and its threads. */
@Component(
    configurationPid = "dev.thaw.changelog",
    service = {Changelogs.class, FirehoseFactory.class, ProviderUser.class})
@Designate(ocd = IcebergChangelogs.Config.class)
@Provided(name = "iceberg")
public final class IcebergChangelogs implements Changelogs, ProviderUser, AutoCloseable {
  /** What all changelogs may use. */
  @ObjectClassDefinition(name = "Thaw changelog")
  public @interface Config {
    @AttributeDefinition(
        description = "Memory for rows and keys, such as 512MB. A quarter of the heap by default.")
    String memory() default "";

    @AttributeDefinition(description = "Where the rest goes. java.io.tmpdir by default.")
    String spill_folder() default "";

    @AttributeDefinition(description = "Decoding threads for each changelog; 0 is one per core.")
    int threads() default 0;
  }

  private static final String READERS = "delete reader";

  private final Tables tables;
  private final Providers<DeleteReaderFactory> readers;
  private final ExecutorService pool = Executors.newCachedThreadPool(IcebergChangelogs::newThread);
  private final Resources resources;

  /** For an ordinary class path, where {@link ServiceLoader} finds the rest. */
  public IcebergChangelogs() {
    this(
        ServiceLoader.load(Tables.class, Tables.class.getClassLoader()).findFirst().orElseThrow(),
        Providers.load(READERS, DeleteReaderFactory.class),
        MemoryBudget.ofHeap(),
        0);
  }

  @Activate
  public IcebergChangelogs(@Reference Tables tables, Config config) {
    this(tables, new Providers<>(READERS), budget(config), config.threads());
  }

  public IcebergChangelogs(
      Tables tables, Providers<DeleteReaderFactory> readers, long memoryBytes, int threads) {
    this(tables, readers, new MemoryBudget(memoryBytes), threads);
  }

  private IcebergChangelogs(
      Tables tables, Providers<DeleteReaderFactory> readers, MemoryBudget budget, int threads) {
    this.tables = tables;
    this.readers = readers;
    int width = threads > 0 ? threads : Runtime.getRuntime().availableProcessors();
    this.resources = new Resources(new Readers(readers), budget, pool, width);
  }

  private static MemoryBudget budget(Config config) {
    MemoryBudget usual = MemoryBudget.ofHeap();
    return new MemoryBudget(
        config.memory().isBlank() ? usual.limit() : Amounts.bytes(config.memory()),
        config.spill_folder().isBlank() ? usual.folder() : Path.of(config.spill_folder()));
  }

  @Reference(
      cardinality = ReferenceCardinality.MULTIPLE,
      policy = ReferencePolicy.DYNAMIC,
      policyOption = ReferencePolicyOption.GREEDY)
  void bindReader(DeleteReaderFactory reader, Map<String, Object> properties) {
    readers.bind(reader, properties);
  }

  void unbindReader(DeleteReaderFactory reader) {
    readers.unbind(reader);
  }

  @Override
  public List<Setting> settings() {
    return Stream.concat(tables.settings().stream(), Options.SETTINGS.stream()).toList();
  }

  @Override
  public Firehose open(Settings settings, @Nullable Position after) {
    return start(
        settings,
        (table, options) -> new ChangelogSupply(table, options, after, tables, resources));
  }

  @Override
  public Firehose deleted(Settings settings) {
    return start(
        settings, (table, options) -> new DeletedSupply(table, options, tables, resources));
  }

  private Firehose start(Settings settings, BiFunction<OpenTable, Options, Supply> supply) {
    Options options = Options.of(settings.allowOnly(settings()));
    OpenTable table = tables.open(settings);
    try {
      return BufferedFirehose.start("changelog", supply.apply(table, options));
    } catch (RuntimeException e) {
      table.close();
      throw e;
    }
  }

  @Override
  public Optional<Settings> recognize(String source, Path directory) {
    return tables.isTable(source, directory)
        ? Optional.of(Settings.of(Map.of("table", source), directory))
        : Optional.empty();
  }

  @Override
  public List<ProviderStatus> providers() {
    return readers.status();
  }

  /** Ends its threads. A changelog that is still open then fails. */
  @Deactivate
  @Override
  public void close() {
    pool.shutdownNow();
  }

  private static Thread newThread(Runnable work) {
    Thread thread = Thread.ofPlatform().daemon().name("thaw-decode").unstarted(work);
    useIcebergsLoader(thread);
    return thread;
  }

  /** Hadoop and Avro find their classes through the thread, and that bundle is never swapped. */
  static void useIcebergsLoader(Thread thread) {
    thread.setContextClassLoader(Table.class.getClassLoader());
  }
}
