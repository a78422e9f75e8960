package dev.thaw.shell.firehose;

import dev.thaw.base.Amounts;
import dev.thaw.base.Names;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.shell.Command;
import dev.thaw.shell.Console;
import dev.thaw.swap.Lease;
import dev.thaw.swap.Providers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** One call of {@code thaw sample}. */
@CommandLine.Command(
    description = {
      "Shows the first records of a source, with their raw text and any errors.",
      "Bad records are part of a sample, and no failure. Nothing is committed or stored."
    },
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "%nExamples:",
      "  thaw sample orders.csv --types amount=decimal,day=date",
      "  thaw sample 'logs/*.jsonl.gz' --format jsonl --limit 0",
      "  thaw sample kafka://localhost:9092/orders"
    })
final class Sample implements Command.Call {
  enum Format {
    JSONL,
    TABLE
  }

  @Parameters(
      paramLabel = "SOURCE",
      description =
          "A file, folder or glob; - for standard input; a table; kafka://SERVERS/TOPICS.")
  private String source = "";

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The most records; 0 for all. Default: 100.")
  private long limit = 100;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "jsonl or table. Default: table on a terminal.")
  private @Nullable Format format;

  @Option(
      names = "--wait",
      paramLabel = "TIME",
      converter = Time.class,
      description = "How long the source may be quiet; 0 for ever. Default: 10s.")
  private Duration wait = Duration.ofSeconds(10);

  @Option(
      names = "--source",
      paramLabel = "KIND",
      description = "The kind of source, where SOURCE does not show it.")
  private @Nullable String kind;

  private final Providers<FirehoseFactory> sources;
  private final SourceOptions options = new SourceOptions();

  Sample(Providers<FirehoseFactory> sources) {
    this.sources = sources;
  }

  @Spec
  void extend(CommandSpec command) {
    options.addTo(command, sources);
  }

  @Override
  public int run(Console console) throws IOException, InterruptedException {
    if (limit < 0) {
      throw new ParameterException(options.command(), "--limit must be 0 or more");
    }
    // A source reads the process's input, which in a shell is not this command's.
    if (source.equals("-") && !console.in().equals(System.in)) {
      throw new ThawException(
          "Cannot sample standard input inside a shell. Name a file, or pipe into thaw sample - from outside.");
    }
    try (Lease<FirehoseFactory> lease = lease(console.directory())) {
      Settings settings = settings(lease.get(), console.directory());
      boolean table = format == null ? console.outIsTerminal() : format == Format.TABLE;
      View view = table ? new TableView(console.out(), settings) : new JsonView(console);
      try (Firehose firehose = lease.get().open(settings, null)) {
        lease.onRevoke(firehose::close);
        new Sampler(firehose, view, limit == 0 ? Long.MAX_VALUE : limit, wait).run();
      }
      if (lease.isRevoked()) {
        throw new ThawException("The source's bundle was stopped before the sample was complete.");
      }
    }
    return 0;
  }

  private Lease<FirehoseFactory> lease(Path directory) {
    String named = kind;
    if (named != null) {
      return sources
          .tryLease(Providers.named(named))
          .orElseThrow(() ->
              new ThawException(
                  "Unknown source " + named + ". " + Names.suggest(named, sources.names())));
    }
    return sources
        .tryLease(provider -> provider.service().recognize(source, directory).isPresent())
        .orElseThrow(this::unrecognized);
  }

  /** An address is not repeated, since it may hold a password. */
  private ThawException unrecognized() {
    return new ThawException(
        "%s is no file, and none of the sources (%s) knows it."
            .formatted(
                source.replaceFirst("(?s)://.*", "://..."), String.join(", ", sources.names())));
  }

  /** Under "--", so that an error names a setting as the option that gives it. */
  private Settings settings(FirehoseFactory factory, Path directory) {
    Optional<Settings> recognized = factory.recognize(source, directory);
    Map<String, String> given =
        new HashMap<>(
            recognized
                .map(Settings::asMap)
                .orElseGet(() -> Map.of(factory.settings().getFirst().name(), source)));
    given.putAll(options.values());
    Map<String, String> dashed = new HashMap<>();
    given.forEach((key, value) -> dashed.put("--" + key, value));
    return Settings.of(dashed, directory).under("--");
  }

  static final class Time implements CommandLine.ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      try {
        return Amounts.duration(text);
      } catch (IllegalArgumentException _) {
        throw new CommandLine.TypeConversionException("'" + text + "' is not a time such as 5s");
      }
    }
  }
}
