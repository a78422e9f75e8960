package dev.thaw.shell.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.Names;
import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.LookupMeter;
import dev.thaw.lookup.Lookups;
import dev.thaw.shell.Command.Call;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    description = {
      "Reads rows by key from a database, through its transient failures.",
      "Prints one JSON line for each key, in order. A key with no row has \"rows\":[]."
    },
    footer = {
      "",
      "Example:",
      "  thaw lookup jdbc --set url=jdbc:sqlite:crm.db --set table=customers --set key=id 7 8"
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class LookupCall implements Call {
  private final Lookups lookups;

  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "STORE",
      description = "A kind of store: jdbc, spanner, bigtable, firestore or dynamodb.")
  String store;

  @Parameters(
      index = "1..*",
      paramLabel = "KEY",
      description = {
        "A key. One with several parts is a line of CSV: 7,\"a,b\".",
        "With no KEY, they are read from standard input, one to a line."
      })
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "A setting of the store or of the retries.")
  Map<String, String> values = new LinkedHashMap<>();

  @Option(names = "--settings", description = "List the store's settings, and read nothing.")
  boolean listSettings;

  @Option(
      names = "--explain",
      description = "Show each attempt, its verdict and its delay, on standard error.")
  boolean explain;

  LookupCall(Lookups lookups) {
    this.lookups = lookups;
  }

  @Override
  public int run(Console console) throws IOException, InterruptedException, ExecutionException {
    String name = store.toLowerCase(Locale.ROOT);
    if (!lookups.stores().contains(name)) {
      throw new ParameterException(
          spec.commandLine(),
          "There is no store " + store + ". " + Names.suggest(store, lookups.stores()));
    }
    // This also fails if the retry bundle is absent, where a lookup would wait for it.
    List<Setting> known = lookups.settings(name);
    if (listSettings) {
      for (Setting setting : known) {
        console
            .out()
            .write("%-16s%s\n".formatted(setting.name(), setting.description()).getBytes(UTF_8));
      }
      return CommandRunner.SUCCESS;
    }
    Explanation explanation = new Explanation(console.err());
    LookupMeter meter = new LookupMeter(name, explain ? explanation::attempt : null);
    try (Lookup lookup = lookups.open(name, Settings.of(values, console.directory()), meter)) {
      int parts = lookup.layout().get().key().size();
      KeyLines lines = keys.isEmpty() ? KeyLines.read(console.in()) : KeyLines.of(keys);
      new OrderedAnswers(lookup, parts).print(lines, console.out());
    }
    if (explain) {
      explanation.summary(meter.stats());
    }
    return CommandRunner.SUCCESS;
  }
}
