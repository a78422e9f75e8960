package dev.thaw.shell.pipeline;

import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.Pipelines;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.Console;
import dev.thaw.shell.DurationOption;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code thaw:await}. */
@Component
@CommandName("await")
public final class AwaitCommand implements Command {
  private final Pipelines pipelines;

  @Activate
  public AwaitCommand(@Reference Pipelines pipelines) {
    this.pipelines = pipelines;
  }

  @Override
  public Call newCall() {
    return new Await();
  }

  @CommandLine.Command(
      description = "Waits until a pipeline is over, and fails if it did.",
      footer = "%nExample:%n  thaw:start orders.cfg; thaw:await orders --timeout 5m")
  private final class Await implements Call {
    @Parameters(paramLabel = "NAME", description = "The pipeline.")
    String name = "";

    @Option(
        names = "--timeout",
        paramLabel = "TIME",
        converter = DurationOption.class,
        description = "Fail after this long, such as 30s, and leave the pipeline running.")
    Duration timeout = ChronoUnit.FOREVER.getDuration();

    @Override
    public int run(Console console) throws InterruptedException, ExecutionException {
      Pipeline pipeline = Reports.find(pipelines, name);
      PipelineStatus status;
      try {
        status = pipeline.ended().get(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
      } catch (TimeoutException _) {
        status = pipeline.status();
      }
      return Reports.conclude(status, console);
    }
  }
}
