package dev.thaw.pipeline.engine;

import dev.thaw.base.Names;
import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.pipeline.Definition;
import dev.thaw.pipeline.SinkContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A definition, taken apart. */
record Plan(
    String name,
    Part source,
    List<Part> steps,
    Part sink,
    Duration interval,
    Optional<Path> deadLetters,
    Optional<Path> state,
    Optional<String> reload) {

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{env:([^}]*)}");
  private static final String LOOKUP = "lookup";
  private static final List<Setting> SETTINGS =
      List.of(
          Setting.of("source", "The kind of source."),
          Setting.of("source.", "The source's settings."),
          Setting.of("lookup.", "lookup.ALIAS names a store, and has its settings under it."),
          Setting.of("step.", "step.ALIAS names a kind of step, and has its settings under it."),
          Setting.of("steps", "The aliases of the lookups and steps, in the order that they run."),
          Setting.of("sink", "The kind of sink."),
          Setting.of("sink.", "The sink's settings."),
          Setting.of("checkpoint-interval", "How long a busy transaction grows. Default: 1s."),
          Setting.of("dead-letters", "A file for bad records. Default: they stop the pipeline."),
          Setting.of("state", "A folder for checkpoints that the sink's destination cannot hold."),
          Setting.of("reload", "Any text. Each new value starts the pipeline over, once."),
          Setting.of("revision", "Any text, which the status shows."));

  /**
   * A source, step or sink.
   *
   * @param key the setting that names its provider, such as {@code lookup.customer}
   */
  record Part(String kind, String key, String provider, Settings settings) {
    String alias() {
      return key.substring(key.indexOf('.') + 1);
    }
  }

  static Plan of(Definition definition) {
    Settings all = withVariables(definition.settings(), System::getenv).allowOnly(SETTINGS);
    return new Plan(
        definition.name(),
        new Part("source", "source", all.required("source"), all.under("source.")),
        steps(all),
        new Part("sink", "sink", all.required("sink"), all.under("sink.")),
        all.duration("checkpoint-interval", Duration.ofSeconds(1)),
        all.text("dead-letters").map(all.directory()::resolve),
        all.text("state").map(all.directory()::resolve),
        all.text("reload"));
  }

  /** The same pipeline with other settings for its source. */
  Plan reading(Settings settings) {
    Part other = new Part(source.kind(), source.key(), source.provider(), settings);
    return new Plan(name, other, steps, sink, interval, deadLetters, state, reload);
  }

  /** Refuses a file that would be written by two parts, or written and then read again. */
  void requireSeparateFiles(FirehoseFactory reader) {
    Map<Path, String> written = new TreeMap<>();
    Settings ofSink = sink.settings();
    ofSink.text("path").ifPresent(_ -> written.put(ofSink.path("path").normalize(), "sink.path"));
    if (deadLetters.isPresent()
        && written.put(deadLetters.get().normalize(), "dead-letters") != null) {
      throw new ThawException(
          "The settings dead-letters and sink.path both name %s. Give each a file of its own."
              .formatted(deadLetters.get()));
    }
    written.forEach((file, key) -> {
      if (reader.reads(source.settings(), file)) {
        throw new ThawException(
            "The setting %s names %s, which the source would read. Choose a file elsewhere."
                .formatted(key, file));
      }
    });
  }

  /** Whether a command asked for a reload, as opposed to a line that may be left over in a file. */
  boolean isOrderedToReload() {
    return reload.filter(Definition::isOrder).isPresent();
  }

  /** A token in a file acts only against a checkpoint, since only that tells whether it is new. */
  boolean reloads(Checkpoint found) {
    return (found.exists() || isOrderedToReload())
        && reload.filter(token -> !found.hasReloaded(token)).isPresent();
  }

  SinkContext sinkContext() {
    return new SinkContext(name, sink.settings(), state);
  }

  /** For a sink that is to go on with the stream of an identity. */
  SinkContext sinkContext(Identity identity) {
    return new SinkContext(
        name,
        sink.settings(),
        state,
        text -> {
          Checkpoint found = Checkpoint.read(text);
          if (!reloads(found)) {
            found.mustFit(identity);
          }
        });
  }

  static Settings withVariables(Settings settings, UnaryOperator<String> environment) {
    Map<String, String> values = new TreeMap<>(settings.asMap());
    values.replaceAll((key, value) ->
        VARIABLE
            .matcher(value)
            .replaceAll(variable -> {
              String text = environment.apply(variable.group(1));
              if (text == null) {
                throw new ThawException(
                    "The setting %s needs the environment variable %s, which is not set."
                        .formatted(key, variable.group(1)));
              }
              return Matcher.quoteReplacement(text);
            }));
    return Settings.of(values, settings.directory());
  }

  private static List<Part> steps(Settings all) {
    Map<String, Part> byAlias = new TreeMap<>();
    for (String family : List.of(LOOKUP, "step")) {
      for (String rest : all.under(family + ".").asMap().keySet()) {
        Part step = step(all, family, rest.split("\\.", 2)[0]);
        Part same = byAlias.putIfAbsent(step.alias(), step);
        if (same != null && !same.key().equals(step.key())) {
          throw new ThawException(same.key() + " and " + step.key() + " need different aliases.");
        }
      }
    }
    return inOrder(byAlias, all.list("steps"));
  }

  /** {@code lookup.A = S} is short for {@code step.A = lookup} and {@code step.A.store = S}. */
  private static Part step(Settings all, String family, String alias) {
    String key = family + "." + alias;
    Settings settings = all.under(key + ".");
    return family.equals(LOOKUP)
        ? new Part("step", key, LOOKUP, settings.with("store", all.required(key)))
        : new Part("step", key, all.required(key), settings);
  }

  /** A configuration has no order of its own. Lookups alone mostly need none. */
  private static List<Part> inOrder(Map<String, Part> byAlias, List<String> order) {
    boolean onlyLookups = byAlias.values().stream().allMatch(p -> p.provider().equals(LOOKUP));
    if (order.isEmpty() && (onlyLookups || byAlias.size() == 1)) {
      return List.copyOf(byAlias.values());
    }
    for (String alias : order) {
      if (!byAlias.containsKey(alias)) {
        throw new ThawException(
            "The setting steps names %s, which is no step or lookup. %s"
                .formatted(alias, Names.suggest(alias, byAlias.keySet())));
      }
    }
    if (order.size() != byAlias.size() || Set.copyOf(order).size() != order.size()) {
      throw new ThawException(
          "The setting steps must name each step once, in the order that they run, as in: steps = "
              + String.join(", ", byAlias.keySet()));
    }
    return order.stream().map(byAlias::get).toList();
  }
}
