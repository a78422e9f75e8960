package dev.thaw.pipeline.engine;

import static dev.thaw.pipeline.testing.People.insert;
import static dev.thaw.pipeline.testing.People.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Place;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.PipelineStatus.State;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeadLettersTest extends Rig {
  private static final BadRecord TORN =
      new BadRecord("1,\"A", new Place("in.csv", "line", 7), "A quote is not closed.");

  private List<String> letters(String member) throws IOException {
    return Files.readAllLines(folder.resolve("dead")).stream()
        .map(line -> FlatJson.read(line).get(member))
        .toList();
  }

  @Test
  void badRecordStopsThePipelineAndNamesItsPlace() throws Exception {
    source.commit(insert(1, "Ada"));
    source.commit(insert(2, "Bo"), TORN);
    PipelineStatus status = run();
    assertThat(status.state()).isEqualTo(State.FAILED);
    assertThat(status.reason()).contains("in.csv, line 7", "A quote is not closed");
    assertThat(sink.log()).containsExactly("insert Ada");
  }

  @ParameterizedTest
  @EnumSource
  void rejectedRowStopsThePipelineAndNamesItsPlace(ListSink.Rejection how) throws Exception {
    sink.rejection = how;
    source.commit(insert(1, "Ada"), insert(2, "bad"), insert(3, "Cy"));
    assertThat(run().reason()).contains("snapshot 1, offset 1", "a bad name");
    assertThat(sink.log()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void eachBadRecordIsSetAsideOnceThroughFailedCommits(ListSink.Rejection how) throws Exception {
    sink.rejection = how;
    sink.failBeforeCommit.set(1);
    sink.failAfterCommit.set(1);
    source.commit(insert(1, "Ada"), TORN, insert(2, "bad 1"), insert(3, "Cy"), insert(4, "bad 2"));
    source.commit(row(Op.UPDATE_BEFORE, 1, "Ada"), row(Op.UPDATE_AFTER, 1, "bad 3"));
    PipelineStatus status = run("dead-letters=dead");
    assertThat(sink.log()).containsExactly("insert Ada", "insert Cy", "delete Ada");
    assertThat(letters("place"))
        .containsExactly(
            "in.csv, line 7",
            "snapshot 1, offset 2",
            "snapshot 1, offset 4",
            "snapshot 2, offset 1");
    assertThat(letters("raw")).startsWith("1,\"A", "insert {id=2, name=bad 1}");
    assertThat(status.counts().deadLetters()).isEqualTo(4);
    assertThat(folder.resolve("dead.pending")).doesNotExist();
  }

  @Test
  void fileThatWasThereBeforeOrReplacedSinceIsNotCut() throws Exception {
    Files.writeString(folder.resolve("dead"), "earlier\n");
    for (boolean replace : List.of(false, true)) {
      try (var letters = new DeadLetters("people", folder.resolve("dead"), Optional.empty())) {
        letters.add(new Letter("source", TORN.place(), TORN.raw(), TORN.message()));
        assertThat(letters.prepare()).isPresent();
      }
      if (replace) {
        Files.writeString(folder.resolve("dead"), "earlier\nand someone's notes\n");
      }
      new DeadLetters("people", folder.resolve("dead"), Optional.empty()).recover();
      assertThat(folder.resolve("dead"))
          .hasContent(replace ? "earlier\nand someone's notes\n" : "earlier\n");
    }
  }
}
