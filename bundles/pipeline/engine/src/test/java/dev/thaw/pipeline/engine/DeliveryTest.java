package dev.thaw.pipeline.engine;

import static dev.thaw.pipeline.testing.People.insert;
import static dev.thaw.pipeline.testing.People.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Op;
import dev.thaw.pipeline.Definition;
import dev.thaw.pipeline.Outcome;
import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.PipelineStatus.State;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeliveryTest extends Rig {
  @Test
  void secondRunResumesAndAThirdWritesNothing() throws Exception {
    source.commit(insert(1, "Ada"));
    assertThat(run().state()).isEqualTo(State.FINISHED);
    source.commit(insert(2, "Bo"));
    assertThat(run().position()).contains("snapshot 2");
    assertThat(run().counts().checkpoints()).isZero();
    assertThat(sink.log()).containsExactly("insert Ada", "insert Bo");
  }

  @Test
  void commitsInDoubtAreSettledByTheCheckpoint() throws Exception {
    source.commit(insert(1, "Ada"));
    source.commit(insert(2, "Bo"));
    sink.failBeforeCommit.set(1);
    sink.failAfterCommit.set(2);
    PipelineStatus status = run("checkpoint-interval=0");
    assertThat(sink.log()).containsExactly("insert Ada", "insert Bo");
    assertThat(status.counts().written()).isEqualTo(2);
    assertThat(status.counts().retries()).isEqualTo(3);
  }

  @Test
  void outageIsWaitedOutAndShown() throws Exception {
    source.commit(insert(1, "Ada"));
    sink.away = true;
    Pipeline pipeline = start();
    until(() -> pipeline.status().counts().retries() > 1);
    assertThat(pipeline.status().state()).isEqualTo(State.RETRYING);
    assertThat(pipeline.status().reason()).isEqualTo("The list is away");
    sink.away = false;
    assertThat(pipeline.ended().get().counts().written()).isOne();
  }

  @Test
  void sourceCommitIsNeverSplitForASinkThatAsks() throws Exception {
    source.commit(insert(1, "Ada"));
    source.add(false, insert(2, "Bo"));
    Pipeline pipeline = start("source.follow=true", "sink.whole=true", "checkpoint-interval=0");
    until(() -> pipeline.status().counts().read() == 2 && !sink.log().isEmpty());
    pipeline.stop();
    assertThat(pipeline.status().state()).isEqualTo(State.STOPPED);
    source.commit(insert(3, "Cy"));
    run("sink.whole=true", "checkpoint-interval=0");
    assertThat(sink.transactions)
        .containsExactly(List.of("insert Ada"), List.of("insert Bo", "insert Cy"));
  }

  @Test
  void halfOfAnUpdateBecomesAWholeChange() throws Exception {
    steps.bind(
        each(row -> row.get("name").equals("x") ? new Outcome.Drop() : new Outcome.Keep(row)),
        EACH);
    source.commit(
        row(Op.UPDATE_BEFORE, 1, "Ada"),
        row(Op.UPDATE_AFTER, 1, "x"),
        row(Op.UPDATE_BEFORE, 2, "x"),
        row(Op.UPDATE_AFTER, 2, "Bo"));
    assertThat(run("step.filter=each").counts().dropped()).isEqualTo(2);
    assertThat(sink.log()).containsExactly("delete Ada", "insert Bo");
  }

  @Test
  void stepsRunInTheOrderGiven() throws Exception {
    for (String name : List.of("a", "b")) {
      steps.bind(
          each(row -> new Outcome.Keep(insert(1, row.get("name") + name))),
          Map.of("service.name", name));
    }
    source.commit(insert(1, "-"));
    assertThat(run("step.a=a", "step.b=b").reason()).endsWith("steps = a, b");
    run("step.a=a", "step.b=b", "steps=b, a");
    assertThat(sink.log()).containsExactly("insert -ba");
  }

  @Test
  void checkpointOfAnotherStreamIsRefusedUntilAReload() throws Exception {
    source.commit(insert(1, "Ada"));
    run("source.where=secret");
    assertThat(sink.checkpoint.get()).doesNotContain("secret");
    assertThat(run("source.where=b").reason()).contains("another source.where", "run --reload");
    assertThat(sink.takeovers).hasValue(1);
    assertThat(run("source.where=b", "reload=1 now").counts().written()).isOne();
    assertThat(run("source.where=b", "reload=1").counts().written()).isZero();
    assertThat(run("source.where=b").state()).isEqualTo(State.FINISHED);
    assertThat(sink.log()).containsExactly("insert Ada");
  }

  @Test
  void onlyACommandReloadsASinkThatHasNoCheckpoint() throws Exception {
    sink.transactions.add(List.of("theirs"));
    source.commit(insert(1, "Ada"));
    run("reload=1");
    assertThat(run("reload=1").counts().written()).isZero();
    assertThat(sink.log()).containsExactly("theirs", "insert Ada");
    sink.checkpoint.set(null);
    engine.apply(definition("reload=1").reloading()).ended().get();
    assertThat(sink.log()).containsExactly("insert Ada");
    assertThat(run("reload=1").counts().written()).isZero();
    assertThat(run("reload=2").counts().written()).isOne();
  }

  @Test
  void onlyACommandOverridesTheRefusalOfASink() throws Exception {
    source.commit(insert(1, "Ada"));
    run("reload=1");
    sink.moved = true;
    assertThat(run("reload=1").reason()).isEqualTo("The list was moved.");
    assertThat(engine.apply(definition("reload=1").reloading()).ended().get().counts().written())
        .isOne();
  }

  @Test
  void unusableCheckpointsNameTheWayOn() throws Exception {
    source.commit(insert(1, "Ada"));
    run();
    source.expired = true;
    assertThat(run().reason()).contains("snapshot 1", "It has expired.", "run --reload");
    sink.checkpoint.set("{\"thaw-checkpoint\":\"2\"}");
    assertThat(run().reason()).contains("has format 2", "run --reload");
    sink.checkpoint.set("[");
    assertThat(run().reason()).contains("damaged", "run --reload");
    assertThat(run("reload=1").state()).isEqualTo(State.FINISHED);
  }

  @Test
  void fileWithTwoUsesIsRefusedAtTheStart() throws Exception {
    assertThat(run("sink.path=out", "dead-letters=./out").reason())
        .contains("dead-letters and sink.path both name");
    assertThat(run("sink.path=in/out").reason()).contains("sink.path", "the source would read");
    assertThat(run("dead-letters=in/bad").reason())
        .contains("dead-letters", "the source would read");
    assertThat(source.opens).hasValue(0);
  }

  @Test
  void checkSuggestsWhatWasMeant() {
    assertThatThrownBy(() -> engine.check(definition("source.folow=true")))
        .hasMessage("Unknown setting source.folow. Did you mean source.follow?");
    assertThatThrownBy(() -> engine.check(definition("sink=lsit")))
        .hasMessage("There is no sink named lsit. Did you mean list?");
    assertThatThrownBy(() -> engine.check(definition("dead-leters=x")))
        .hasMessageEndingWith("Did you mean dead-letters?");
  }

  @Test
  void variablesComeFromTheEnvironment() {
    Settings settings = Settings.of(Map.of("sink.url", "a${env:SECRET}b"));
    assertThat(Plan.withVariables(settings, _ -> "$1\\").required("sink.url")).isEqualTo("a$1\\b");
    assertThatThrownBy(() -> Plan.withVariables(settings, _ -> null))
        .hasMessageContainingAll("sink.url", "SECRET");
  }

  @Test
  void configurationIsNamedAndPlacedByItsFile() {
    Definition definition =
        ConfiguredPipeline.definition(
            Map.of(
                "service.pid", "dev.thaw.pipeline.0f3a",
                "felix.fileinstall.filename", "file:/srv/my%20etc/dev.thaw.pipeline-orders.cfg",
                "\uFEFFsink", "file"));
    assertThat(definition.name()).isEqualTo("orders");
    assertThat(definition.settings().directory()).isEqualTo(Path.of("/srv/my etc"));
    assertThat(definition.settings().asMap()).containsOnlyKeys("sink");
  }
}
