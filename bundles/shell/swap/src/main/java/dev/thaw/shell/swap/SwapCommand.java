package dev.thaw.shell.swap;

import static org.osgi.service.component.annotations.FieldOption.UPDATE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.shell.Containers;
import dev.thaw.shell.DurationOption;
import dev.thaw.shell.Failures;
import dev.thaw.swap.ProviderUser;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code thaw:swap}: works out which bundle and which jar are meant. */
@Component
@CommandName("swap")
public final class SwapCommand implements Command {
  @Reference(policy = DYNAMIC, fieldOption = UPDATE)
  private final List<ProviderUser> users = new CopyOnWriteArrayList<>();

  private final BundleContext context;
  private final Lock oneAtATime = new ReentrantLock();

  @Activate
  public SwapCommand(BundleContext context) {
    this.context = context;
  }

  @Override
  public Call newCall() {
    return new Arguments();
  }

  @CommandLine.Command(
      description = {
        "Replaces a bundle while pipelines run, and puts the old one back if the new one fails.",
        "The new one must resolve, activate, and not fail its first unit of work."
      },
      footer = "%nExamples:%n  thaw:swap target/my-step-2.0.jar%n  thaw:swap dev.thaw.sink.jdbc")
  private final class Arguments implements Call {
    @Parameters(
        paramLabel = "BUNDLE|JAR",
        description = {
          "A jar, which replaces the bundle of its symbolic name or is added;",
          "or a bundle's name or id, to read it again from where it was installed."
        })
    String target = "";

    @Option(
        names = "--wait",
        paramLabel = "TIME",
        converter = DurationOption.class,
        description = "How long to watch for the first unit of work. Default: 5s.")
    Duration wait = Duration.ofSeconds(5);

    @Override
    public int run(Console console) throws IOException, InterruptedException {
      if (Containers.endsWithTheCommand(context)) {
        throw new ThawException(
            "Nothing runs in this process. To reach a server, use thaw shell --attach.");
      }
      oneAtATime.lockInterruptibly();
      try {
        Path jar = console.directory().resolve(target);
        Optional<Bundle> old;
        if (target.endsWith(".jar") || Files.isRegularFile(jar)) {
          old = bundle(Jars.symbolicName(jar));
        } else {
          old = bundle(target).or(() -> bundle("dev.thaw." + target));
          jar = origin(old.orElseThrow(() -> noSuch(target)));
        }
        Swap swap = new Swap(context, new Bindings(users), wait);
        String outcome = old.isPresent() ? swap.replace(old.get(), jar) : swap.add(jar);
        console.err().println(Failures.harmless(outcome));
        return CommandRunner.SUCCESS;
      } finally {
        oneAtATime.unlock();
      }
    }
  }

  private Optional<Bundle> bundle(String name) {
    List<Bundle> found =
        Arrays.stream(context.getBundles())
            .filter(b -> name.equals(b.getSymbolicName()) || name.equals("" + b.getBundleId()))
            .toList();
    if (found.size() > 1) {
      throw new ThawException(
          "%d bundles are named %s. Uninstall all but one.".formatted(found.size(), name));
    }
    return found.stream().findFirst();
  }

  private ThawException noSuch(String name) {
    List<String> names =
        Arrays.stream(context.getBundles())
            .map(Bundle::getSymbolicName)
            .filter(Objects::nonNull)
            .toList();
    return new ThawException(
        "There is no bundle or jar " + name + ". " + Names.suggest(name, names));
  }

  private static Path origin(Bundle bundle) {
    String location = bundle.getLocation().replaceFirst("^reference:", "");
    if (!location.startsWith("file:")) {
      throw new ThawException(
          bundle.getSymbolicName() + " was not installed from a file. Name the new jar instead.");
    }
    return Path.of(URI.create(location));
  }
}
