package dev.thaw.shell.verify;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.changelog.Changelogs;
import dev.thaw.changelog.Tables;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.shell.Verifier;
import dev.thaw.swap.Lease;
import dev.thaw.swap.Providers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code thaw verify}: checks a table itself, and hands other files to a {@link Verifier}. */
@Component
@CommandName("verify")
public final class VerifyCommand implements Command {
  private final Providers<Verifier> verifiers = new Providers<>("verifier");
  private final TableCheck check;

  @Activate
  public VerifyCommand(@Reference Tables tables, @Reference Changelogs changelogs) {
    this.check = new TableCheck(tables, changelogs, Runtime.getRuntime().maxMemory() / 3);
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC)
  public void addVerifier(Verifier verifier) {
    verifiers.bind(verifier);
  }

  public void removeVerifier(Verifier verifier) {
    verifiers.unbind(verifier);
  }

  @Override
  public Call newCall() {
    return new Verify();
  }

  @CommandLine.Command(
      description = {
        "Check a table's changelog against full scans, or a pipeline's sink against its table.",
        "Ends with exit 1, and examples, if they differ. The options are those of changes."
      },
      abbreviateSynopsis = true,
      sortOptions = false,
      footerHeading = "%nExamples:%n",
      footer = {"  thaw verify warehouse/db/orders --from 2h", "  thaw verify orders.cfg"})
  private final class Verify implements Call {
    @Parameters(paramLabel = "TABLE|FILE.cfg", description = "What to check.")
    String target = "";

    @Option(names = "--from", paramLabel = "REVISION", description = "Start after this.")
    String from = "";

    @Option(names = "--to", paramLabel = "REVISION", description = "End with this.")
    String to = "";

    @Option(
        names = "--start",
        paramLabel = "WHERE",
        description = "Without --from: earliest (the default) or current.")
    String start = "";

    @Option(names = "--branch", paramLabel = "NAME", description = "Default: main.")
    String branch = "";

    @Option(names = "--net", description = "One difference between the ends: only two scans.")
    boolean net;

    @Option(names = "--key", paramLabel = "A,B", description = "Pair updates by these columns.")
    List<String> key = List.of();

    @Option(names = "--columns", paramLabel = "A,B", description = "Only these columns.")
    List<String> columns = List.of();

    @Option(names = "--where", paramLabel = "SQL", description = "Only these rows.")
    String where = "";

    @Option(names = "--catalog", paramLabel = "URI", description = "The catalog of db.name.")
    String catalog = "";

    @Option(
        names = {"-P", "--property"},
        paramLabel = "KEY=VALUE",
        description = "A property of the catalog or the storage.")
    Map<String, String> properties = Map.of();

    @Override
    public int run(Console console) throws Exception {
      Map<String, String> options = options();
      Path file = console.directory().resolve(target);
      var verifier =
          verifiers.tryLease(provider -> catalog.isEmpty() && provider.service().accepts(file));
      boolean agrees;
      if (verifier.isPresent()) {
        try (Lease<Verifier> lease = verifier.get()) {
          refuse(!options.isEmpty(), target + " has its own settings, and takes no options");
          agrees = lease.get().verify(file, console);
        }
      } else if (catalog.isEmpty() && target.endsWith(".cfg")) {
        throw new ThawException("Cannot verify " + target + ": pipelines are not installed.");
      } else {
        refuse(!from.isEmpty() && !start.isEmpty(), "--from and --start both say where to begin");
        options.put("table", target);
        if (from.isEmpty()) {
          options.putIfAbsent("start", "earliest");
        }
        agrees = check.run(Settings.of(options, console.directory()), console.out());
      }
      return agrees ? CommandRunner.SUCCESS : CommandRunner.FAILURE;
    }

    /** Those that were given, as the changelog's settings. */
    private Map<String, String> options() {
      Map<String, String> given =
          new HashMap<>(
              Map.of(
                  "from", from,
                  "to", to,
                  "start", start,
                  "branch", branch,
                  "net", net ? "true" : "",
                  "key", String.join(",", key),
                  "columns", String.join(",", columns),
                  "where", where,
                  "catalog", catalog));
      given.values().removeIf(String::isEmpty);
      properties.forEach((name, value) -> given.put("catalog." + name, value));
      return given;
    }

    private void refuse(boolean wrong, String why) {
      if (wrong) {
        throw new ParameterException(new CommandLine(new Verify()), why);
      }
    }
  }
}
