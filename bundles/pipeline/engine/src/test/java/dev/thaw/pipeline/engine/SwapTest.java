package dev.thaw.pipeline.engine;

import static dev.thaw.pipeline.testing.People.insert;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.pipeline.Outcome;
import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus.State;
import dev.thaw.pipeline.StepFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class SwapTest extends Rig {
  private Pipeline follow(String... more) throws InterruptedException {
    List<String> settings = new ArrayList<>(List.of(more));
    settings.add("source.follow=true");
    source.commit(insert(0, "first"));
    Pipeline pipeline = start(settings.toArray(String[]::new));
    until(() -> pipeline.status().counts().written() == 1);
    return pipeline;
  }

  @Test
  void swapsOfEveryPartLoseAndRepeatNothing() throws Exception {
    StepFactory step = each(Outcome.Keep::new);
    steps.bind(step, EACH);
    Pipeline pipeline = follow("step.same=each");
    List<String> expected = new ArrayList<>(List.of("insert first"));
    for (int i = 1; i <= 90; i++) {
      for (int j = 0; j < 10; j++) {
        source.add(j % 5 == 4, insert(i, i + "." + j));
        expected.add("insert " + i + "." + j);
      }
      switch (i % 3) {
        case 0 -> {
          sources.unbind(source);
          sources.bind(source, LIST);
        }
        case 1 -> {
          steps.unbind(step);
          steps.bind(step, EACH);
        }
        default -> {
          sinks.unbind(sink);
          sinks.bind(sink, LIST);
        }
      }
      int most = expected.size() - 10;
      until(() -> pipeline.status().counts().written() >= most);
    }
    until(() -> sink.log().size() >= expected.size());
    assertThat(sink.log()).isEqualTo(expected);
    assertThat(pipeline.status().counts().swaps()).isGreaterThan(45);
    assertThat(pipeline.status().lastError()).isEmpty();
  }

  @Test
  void absentSinkIsWaitedForWithTheSourceLeftOpen() throws Exception {
    Pipeline pipeline = follow();
    sinks.unbind(sink);
    sinks.bind(new ListSink(sink), LIST);
    source.commit(insert(1, "Ada"));
    until(() -> sink.log().size() == 2);
    assertThat(source.opens).hasValue(1);
    sources.unbind(source);
    until(() -> pipeline.status().state() == State.WAITING);
    assertThat(pipeline.status().reason()).isEqualTo("waiting for a source named list");
  }

  @Test
  void brokenSinkIsWaitedOutUntilItIsReplaced() throws Exception {
    Pipeline pipeline = follow();
    ListSink broken = new ListSink(sink);
    broken.broken = true;
    sinks.unbind(sink);
    sinks.bind(broken, LIST);
    source.commit(insert(1, "Ada"));
    until(() ->
        pipeline.status().reason().equals("waiting for a sink named list that works: Broken"));
    assertThat(sinks.status().getFirst().hasOnlyFailed()).isTrue();
    sinks.unbind(broken);
    sinks.bind(sink, LIST);
    until(() -> pipeline.status().counts().written() == 2);
    assertThat(pipeline.status().state()).isEqualTo(State.RUNNING);
    assertThat(sink.log()).containsExactly("insert first", "insert Ada");
  }

  @Test
  void sinkThatWasAlwaysBrokenFailsThePipeline() throws Exception {
    sink.broken = true;
    source.commit(insert(1, "Ada"));
    assertThat(run().state()).isEqualTo(State.FAILED);
  }

  @Test
  void stepThatHangsIsGivenUpAtTheTimeLimit() throws Exception {
    CountDownLatch entered = new CountDownLatch(1);
    StepFactory hanging =
        each(_ -> {
          entered.countDown();
          try {
            Thread.sleep(Long.MAX_VALUE);
          } catch (InterruptedException e) {
            throw new IllegalStateException(e);
          }
          return new Outcome.Drop();
        });
    steps.bind(hanging, EACH);
    source.commit(insert(1, "Ada"));
    Pipeline pipeline = start("step.slow=each");
    entered.await();
    steps.unbind(hanging);
    steps.bind(each(Outcome.Keep::new), EACH);
    assertThat(pipeline.ended().get().state()).isEqualTo(State.FINISHED);
    assertThat(sink.log()).containsExactly("insert Ada");
  }

  @Test
  void batchThatAStepFinishesAfterTheTimeLimitIsKept() throws Exception {
    CountDownLatch entered = new CountDownLatch(1);
    StepFactory late =
        each(row -> {
          entered.countDown();
          while (!Thread.currentThread().isInterrupted()) {
            LockSupport.park();
          }
          return new Outcome.Keep(row);
        });
    steps.bind(late, EACH);
    source.commit(insert(1, "Ada"));
    source.commit(insert(2, "Bo"));
    Pipeline pipeline = start("step.slow=each");
    entered.await();
    steps.unbind(late);
    steps.bind(each(Outcome.Keep::new), EACH);
    assertThat(pipeline.ended().get().state()).isEqualTo(State.FINISHED);
    assertThat(sink.log()).containsExactly("insert Ada", "insert Bo");
  }

  @Test
  void configurationThatFailsIsRolledBack() throws Exception {
    Pipeline pipeline = follow("revision=1");
    assertThat(start("source.follow=true", "source.where=x", "revision=2")).isSameAs(pipeline);
    source.commit(insert(1, "Ada"));
    until(() -> pipeline.status().refused().isPresent() && sink.log().size() == 2);
    assertThat(pipeline.status().refused().orElseThrow().reason()).contains("source.where");
    until(() -> pipeline.status().revision().equals("1"));
    start("revision=3");
    assertThat(pipeline.ended().get().revision()).isEqualTo("3");
    assertThat(pipeline.status().refused()).isEmpty();
    assertThat(sink.log()).containsExactly("insert first", "insert Ada");
  }
}
