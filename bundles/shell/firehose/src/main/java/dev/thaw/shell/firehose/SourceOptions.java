package dev.thaw.shell.firehose;

import static java.util.Objects.requireNonNull;

import dev.thaw.base.Setting;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.swap.Lease;
import dev.thaw.swap.Providers;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** An option for each setting of each source, so that a new source needs no change here. */
final class SourceOptions {
  private static final String SET = "--set";

  /** The names that the command has taken. A setting with one of them is --input-NAME. */
  private static final Set<String> OWN = Set.of("format", "limit", "wait", "source", "set", "help");

  private final Map<String, OptionSpec> options = new LinkedHashMap<>();
  private @Nullable CommandSpec command;

  void addTo(CommandSpec spec, Providers<FirehoseFactory> sources) {
    command = spec;
    Map<String, Map<String, Set<String>>> help = new LinkedHashMap<>();
    for (String source : sources.names()) {
      for (Setting setting : settings(sources, source)) {
        help.computeIfAbsent(setting.name(), _ -> new LinkedHashMap<>())
            .computeIfAbsent(setting.description(), _ -> new LinkedHashSet<>())
            .add(source);
      }
    }
    help.forEach((name, meanings) -> options.put(name, option(name, meanings)));
    options.values().forEach(spec::addOption);
    spec.addOption(
        OptionSpec.builder(SET)
            .type(Map.class)
            .auxiliaryTypes(String.class, String.class)
            .paramLabel("KEY=VALUE")
            .order(Integer.MAX_VALUE)
            .description("Any setting by its name, such as kafka.security.protocol=SSL.")
            .build());
  }

  CommandLine command() {
    return requireNonNull(command).commandLine();
  }

  /** The settings that the call gave. */
  Map<String, String> values() {
    Map<String, String> values =
        new HashMap<>(command().getParseResult().matchedOptionValue(SET, Map.<String, String>of()));
    options.forEach((name, option) -> {
      Object value = option.getValue();
      if (value != null) {
        values.put(name, value.toString());
      }
    });
    return values;
  }

  /** A source's first setting is what SOURCE gives. One that stands for many needs --set. */
  private static List<Setting> settings(Providers<FirehoseFactory> sources, String name) {
    try (Lease<FirehoseFactory> lease = sources.tryLease(Providers.named(name)).orElse(null)) {
      return lease == null
          ? List.of()
          : lease.get().settings().stream().skip(1).filter(s -> !s.name().endsWith(".")).toList();
    }
  }

  /** A setting that is described as "Whether ..." is a flag; --flag=false turns it off. */
  private OptionSpec option(String setting, Map<String, Set<String>> meanings) {
    boolean isOwn = OWN.contains(setting);
    boolean isFlag = meanings.keySet().stream().anyMatch(meaning -> meaning.startsWith("Whether"));
    String[] description =
        meanings.entrySet().stream()
            .map(meaning ->
                String.join(", ", meaning.getValue()) + ": " + meaning.getKey().replace("%", "%%"))
            .toArray(String[]::new);
    return OptionSpec.builder((isOwn ? "--input-" : "--") + setting)
        .type(isFlag ? Boolean.class : String.class)
        .paramLabel("VALUE")
        .order(100 + options.size())
        .description(description)
        .build();
  }
}
