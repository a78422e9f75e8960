package dev.thaw.shell.pipeline;

import dev.thaw.base.ThawException;
import dev.thaw.pipeline.Definition;
import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.Pipelines;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.shell.Console;
import dev.thaw.shell.Failures;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** {@code thaw run}: a pipeline in the foreground. */
@Component
@CommandName("run")
public final class RunCommand implements Command {
  /** Puts the cursor back, so that the next text takes the place of this, and does not wrap. */
  private static final String PROGRESS = "\033[K\033[?7l%s\033[?7h\r";

  private final Pipelines pipelines;

  @Activate
  public RunCommand(@Reference Pipelines pipelines) {
    this.pipelines = pipelines;
  }

  @Override
  public Call newCall() {
    return new Run();
  }

  @CommandLine.Command(
      description = {
        "Runs a pipeline until its source ends or it is stopped.",
        "It resumes at the sink's checkpoint. Ctrl-C and SIGTERM stop it at the next one."
      },
      footer = "%nExample:%n  thaw run orders.cfg")
  private final class Run implements Call {
    @Mixin PipelineOptions options = new PipelineOptions();

    @Override
    public int run(Console console) throws ExecutionException {
      Definition definition = options.definition(console);
      pipelines.check(definition);
      if (pipelines.find(definition.name()).filter(p -> !p.status().state().isOver()).isPresent()) {
        throw new ThawException("The pipeline " + definition.name() + " is running here already.");
      }
      Pipeline pipeline = pipelines.apply(definition);
      try {
        follow(pipeline, console);
      } catch (InterruptedException _) {
        pipeline.stop();
      }
      if (console.errIsTerminal()) {
        console.err().printf(PROGRESS, "");
      }
      return Reports.conclude(pipeline.status(), console);
    }
  }

  private static void follow(Pipeline pipeline, Console console)
      throws InterruptedException, ExecutionException {
    Future<PipelineStatus> ended = pipeline.ended();
    while (true) {
      try {
        ended.get(500, TimeUnit.MILLISECONDS);
        return;
      } catch (TimeoutException _) {
        if (console.errIsTerminal()) {
          PipelineStatus status = pipeline.status();
          String rate = Reports.count(Math.round(status.rowsPerSecond()), "row") + "/s";
          String line = Reports.line(status) + " " + rate + " " + status.reason();
          console.err().printf(PROGRESS, Failures.harmless(line));
        }
      }
    }
  }
}
