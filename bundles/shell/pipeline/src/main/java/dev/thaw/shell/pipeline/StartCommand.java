package dev.thaw.shell.pipeline;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.pipeline.Definition;
import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.PipelineStatus.State;
import dev.thaw.pipeline.Pipelines;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.shell.Containers;
import dev.thaw.shell.Failures;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.osgi.framework.BundleContext;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** {@code thaw:start}: a pipeline in the background, or new settings for one that runs. */
@Component
@CommandName("start")
public final class StartCommand implements Command {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration POLL = Duration.ofMillis(5);

  private final BundleContext context;
  private final Pipelines pipelines;
  private final Configurations configurations;

  @Activate
  public StartCommand(
      BundleContext context, @Reference Pipelines pipelines, @Reference ConfigurationAdmin admin) {
    this.context = context;
    this.pipelines = pipelines;
    this.configurations = new Configurations(admin);
  }

  @Override
  public Call newCall() {
    return new Start();
  }

  @CommandLine.Command(
      description = {
        "Starts a pipeline in the background of a shell or a server.",
        "If it is running, it takes up the file's new settings, or keeps the old if they fail."
      },
      footer = "%nExample:%n  thaw:start orders.cfg")
  private final class Start implements Call {
    @Mixin PipelineOptions options = new PipelineOptions();

    @Override
    public int run(Console console) throws IOException, InterruptedException {
      if (Containers.endsWithTheCommand(context)) {
        throw new ThawException(
            "The pipeline would end with this process. Use thaw run, or start it in thaw shell.");
      }
      Definition read = options.definition(console);
      pipelines.check(read);
      Settings settings = PipelineOptions.withUnique(read.settings(), "revision");
      Definition definition = new Definition(read.name(), settings);
      Configurations.Undo undo = () -> {};
      if (configurations.isWatched(read.name(), options.file(console))) {
        var _ = pipelines.apply(definition);
      } else {
        undo = configurations.put(definition, options.file(console));
      }
      PipelineStatus status = awaitTakeUp(read.name(), settings.required("revision"));
      if (status.refused().isPresent()) {
        undo.run();
        throw new ThawException(
            read.name() + " keeps its previous settings: " + status.refused().get().reason());
      }
      if (status.state() == State.FAILED) {
        configurations.remove(read.name());
        throw new ThawException(status.reason());
      }
      Failures.say(
          console.err(), read.name(), (Reports.line(status) + " " + status.reason()).strip());
      return CommandRunner.SUCCESS;
    }
  }

  private PipelineStatus awaitTakeUp(String name, String revision) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (System.nanoTime() - deadline < 0) {
      Optional<PipelineStatus> settled =
          pipelines
              .find(name)
              .map(Pipeline::status)
              .filter(status ->
                  status.refused().isPresent()
                      ? status.refused().get().revision().equals(revision)
                      : status.revision().equals(revision) && status.state() != State.STARTING);
      if (settled.isPresent()) {
        return settled.get();
      }
      Thread.sleep(POLL);
    }
    throw new ThawException("The pipeline " + name + " is still starting. See thaw:status.");
  }
}
