package dev.thaw.shell.swap;

import static java.util.Comparator.comparing;
import static org.osgi.service.component.annotations.FieldOption.UPDATE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import dev.thaw.format.TextTable;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.ProviderUser;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;

/** {@code thaw:services}. */
@Component
@CommandName("services")
public final class ServicesCommand implements Command {
  private static final Comparator<ProviderStatus> ORDER =
      comparing(ProviderStatus::kind)
          .thenComparing(ProviderStatus::name)
          .thenComparing(Comparator.comparingInt(ProviderStatus::ranking).reversed())
          .thenComparingLong(ProviderStatus::bundleId);

  @Reference(policy = DYNAMIC, fieldOption = UPDATE)
  private final List<ProviderUser> users = new CopyOnWriteArrayList<>();

  private final BundleContext context;

  @Activate
  public ServicesCommand(BundleContext context) {
    this.context = context;
  }

  @Override
  public Call newCall() {
    return new Services();
  }

  @CommandLine.Command(
      description = {
        "Lists the providers of sources, delete readers, stores, steps and sinks.",
        "Of those with one name, the highest ranking is used. 'users' hold it now; 'done' and"
            + " 'failed' count its units of work."
      },
      footer = "%nExample:%n  thaw services")
  private final class Services implements Call {
    @Override
    public int run(Console console) throws IOException {
      Map<ProviderStatus, ProviderStatus> totals = new TreeMap<>(ORDER);
      new Bindings(users).all().forEach(one -> totals.merge(one, one, ServicesCommand::sum));
      TextTable table = new TextTable(console.out());
      table.header(
          List.of("kind", "name", "ranking", "bundle", "version", "users", "done", "failed"));
      for (ProviderStatus provider : totals.values()) {
        Bundle bundle = context.getBundle(provider.bundleId());
        table.row(
            List.of(
                provider.kind(),
                provider.name(),
                provider.ranking(),
                bundle == null ? "-" : bundle.getSymbolicName(),
                bundle == null ? "-" : bundle.getVersion().toString(),
                provider.leases(),
                provider.completed(),
                provider.failed()));
      }
      table.flush();
      return CommandRunner.SUCCESS;
    }
  }

  /** One provider that two services use. */
  private static ProviderStatus sum(ProviderStatus a, ProviderStatus b) {
    return new ProviderStatus(
        a.kind(),
        a.name(),
        a.ranking(),
        a.bundleId(),
        a.leases() + b.leases(),
        a.completed() + b.completed(),
        a.failed() + b.failed(),
        a.since());
  }
}
