package dev.thaw.shell.pipeline;

import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.Pipelines;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.shell.Failures;
import java.io.IOException;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code thaw:stop}. */
@Component
@CommandName("stop")
public final class StopCommand implements Command {
  private final Pipelines pipelines;
  private final Configurations configurations;

  @Activate
  public StopCommand(@Reference Pipelines pipelines, @Reference ConfigurationAdmin admin) {
    this.pipelines = pipelines;
    this.configurations = new Configurations(admin);
  }

  @Override
  public Call newCall() {
    return new Stop();
  }

  @CommandLine.Command(
      description = "Stops a pipeline at a checkpoint.",
      footer = "%nExample:%n  thaw:stop orders")
  private final class Stop implements Call {
    @Parameters(paramLabel = "NAME", description = "The pipeline.")
    String name = "";

    @Override
    public int run(Console console) throws IOException {
      Pipeline pipeline = Reports.find(pipelines, name);
      pipeline.stop();
      configurations.remove(name);
      PipelineStatus status = pipeline.status();
      Failures.say(console.err(), name, Reports.line(status));
      return status.state().isOver() ? CommandRunner.SUCCESS : CommandRunner.FAILURE;
    }
  }
}
