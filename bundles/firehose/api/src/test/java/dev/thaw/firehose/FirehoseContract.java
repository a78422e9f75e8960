package dev.thaw.firehose;

import static dev.thaw.firehose.Reading.PATIENCE;
import static dev.thaw.firehose.Reading.batches;
import static dev.thaw.firehose.Reading.drain;
import static dev.thaw.firehose.Reading.id;
import static dev.thaw.firehose.Reading.ids;
import static dev.thaw.firehose.Reading.inBackground;
import static dev.thaw.firehose.Reading.nextFilled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.thaw.base.ThawException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every {@link Firehose} promises. A subclass gives each test a source of its own, whose rows
 * have a field {@code id}. After each test, no thread and no file of a firehose may be left.
 */
@Timeout(120)
public abstract class FirehoseContract {
  private static final int CLOSE_ROUNDS = Integer.getInteger("thaw.closeRounds", 25);

  /** A place for the source's files. */
  @TempDir protected Path directory;

  private final Leaks leaks = new Leaks();

  /** Adds rows with {@code count} ascending ids to the source, in one write or commit. */
  protected abstract void append(int firstId, int count) throws Exception;

  /** Opens the source, to end with what it holds now or to follow it. */
  protected abstract Firehose open(boolean follow, @Nullable Position after) throws Exception;

  /** Adds a record that cannot be parsed and returns its text, if the source can hold one. */
  protected Optional<String> appendBadRecord() throws Exception {
    return Optional.empty();
  }

  /** Makes the supply fail after the rows so far; false if that cannot be arranged. */
  protected boolean appendFailure() throws Exception {
    return false;
  }

  /** Whether rows come in the order of {@link #append}, not just in the same order every time. */
  protected boolean keepsOrder() {
    return true;
  }

  /** Whether a thread is one that {@link Firehose#close} must end. */
  protected boolean belongsToFirehose(Thread thread) {
    return thread.getName().startsWith("thaw-");
  }

  @AfterEach
  protected void nothingIsLeftOpen() throws Exception {
    assertThat(leaks.threads(this::belongsToFirehose)).as("threads left").isEmpty();
    assertThat(Leaks.files(directory)).as("files left open").isEmpty();
  }

  @Test
  public void givesEveryRowOnceAndThenDriesUp() throws Exception {
    fill(3, 700);
    try (Firehose firehose = open(false, null)) {
      List<Integer> read = drain(firehose);
      assertThat(keepsOrder() ? read : read.stream().sorted().toList()).isEqualTo(range(0, 2100));
      assertThat(firehose.hasMore()).isFalse();
      assertThatThrownBy(firehose::nextRow).isInstanceOf(NoSuchElementException.class);
      assertThatThrownBy(firehose::nextRowWithRaw).isInstanceOf(NoSuchElementException.class);
    }
  }

  @Test
  public void askingForMoreTakesNothing() throws Exception {
    append(7, 1);
    try (Firehose firehose = open(false, null)) {
      assertThat(List.of(firehose.hasMore(), firehose.hasMore())).containsOnly(true);
      assertThat(drain(firehose)).containsExactly(7);
    }
  }

  @Test
  public void waitsWhileOpenAndEmptyUntilARowComes() throws Exception {
    append(0, 1);
    try (Firehose firehose = open(true, null)) {
      Future<Boolean> more = blockAfterFirstRow(firehose);
      append(1, 1);
      assertThat(more.get()).isTrue();
      assertThat(id(firehose.nextRow())).isEqualTo(1);
    }
  }

  @Test
  public void closeWakesAWaitingReader() throws Exception {
    append(0, 1);
    try (Firehose firehose = open(true, null)) {
      Future<Boolean> more = blockAfterFirstRow(firehose);
      firehose.close();
      assertThat(more.get()).isFalse();
    }
  }

  @Test
  public void closeStopsTheSupplyAndKeepsWhatIsBuffered() throws Exception {
    append(0, 5);
    Firehose firehose = open(true, null);
    assertThat(firehose.hasMore()).isTrue();
    firehose.close();
    firehose.close();
    nothingIsLeftOpen();
    append(5, 5);
    assertThat(firehose.nextRowWithRaw().raw()).isNotBlank();
    assertThat(drain(firehose)).isSubsetOf(range(0, 5));
    assertThat(firehose.hasMore()).isFalse();
  }

  @Test
  public void tellsIdleFromClosedFromEnded() throws Exception {
    append(0, 1);
    Firehose followed = open(true, null);
    nextFilled(followed);
    assertThat(Reading.nextNothing(followed, Duration.ofMillis(50))).isEqualTo(Read.Nothing.IDLE);
    followed.close();
    assertThat(Reading.nextNothing(followed, PATIENCE)).isEqualTo(Read.Nothing.CLOSED);

    Firehose bounded = open(false, null);
    assertThat(ids(batches(bounded))).containsExactly(0);
    bounded.close();
    assertThat(bounded.read(Duration.ZERO)).isEqualTo(Read.Nothing.ENDED);
  }

  @Test
  public void rowAndBatchCallsShareOneBuffer() throws Exception {
    List<Integer> all = fill(3, 40);
    try (Firehose firehose = open(false, null)) {
      List<Integer> read = new ArrayList<>();
      while (firehose.hasMore()) {
        read.add(id(firehose.nextRow()));
        read.addAll(ids(List.of((Batch) firehose.read(PATIENCE))));
      }
      assertThat(read).isEqualTo(all);
    }
  }

  @Test
  public void givesEachRowWithItsRawText() throws Exception {
    append(41_000, 20);
    try (Firehose firehose = open(false, null)) {
      for (int i = 0; i < 20; i++) {
        assertThat(firehose.hasMore()).isTrue();
        RowWithRaw next = firehose.nextRowWithRaw();
        assertThat(next.raw()).contains(String.valueOf(id(next.entry())));
      }
    }
  }

  @Test
  public void aBadRecordIsAResultAndReadingGoesOn() throws Exception {
    append(0, 1);
    Optional<String> raw = appendBadRecord();
    assumeTrue(raw.isPresent(), "This source holds no bad records");
    append(1, 1);
    try (Firehose sampled = open(false, null);
        Firehose read = open(false, null)) {
      assertThat(id(sampled.nextRowWithRaw().entry())).isZero();
      RowWithRaw next = sampled.nextRowWithRaw();
      BadRecord bad = (BadRecord) next.entry();
      assertThat(List.of(next.raw(), bad.raw())).containsOnly(raw.get());
      assertThat(bad.message()).isNotBlank();
      assertThat(drain(sampled)).containsExactly(1);

      assertThat(id(read.nextRow())).isZero();
      assertThatThrownBy(read::nextRow)
          .isInstanceOf(ThawException.class)
          .hasMessageContaining(bad.place().toString());
      assertThat(drain(read)).containsExactly(1);
    }
  }

  @Test
  public void aFailureComesAfterTheRowsBeforeItAndNeverLooksLikeAnEnd() throws Exception {
    List<Integer> all = fill(1, 10);
    assumeTrue(appendFailure(), "This source cannot be made to fail");
    try (Firehose firehose = open(false, null)) {
      for (int id : all) {
        assertThat(id(firehose.nextRow())).isEqualTo(id);
      }
      assertThatThrownBy(firehose::hasMore).isInstanceOfAny(IOException.class, ThawException.class);
      assertThatThrownBy(() -> batches(firehose))
          .isInstanceOfAny(IOException.class, ThawException.class);
    }
  }

  @Test
  public void resumesAtTheEndOfEachBatchWithExactlyTheRest() throws Exception {
    List<Integer> all = fill(3, 2500);
    int consumed = 0;
    try (Firehose whole = open(false, null)) {
      for (Batch batch : batches(whole)) {
        consumed += batch.entries().size();
        try (Firehose rest = open(false, new Position(batch.end().text()))) {
          assertThat(drain(rest)).isEqualTo(all.subList(consumed, all.size()));
        }
      }
    }
    assertThat(consumed).isEqualTo(all.size());
  }

  @Test
  public void resumesWithWhatCameSince() throws Exception {
    append(0, 3);
    Position end;
    try (Firehose firehose = open(false, null)) {
      end = batches(firehose).getLast().end();
    }
    append(3, 2);
    try (Firehose firehose = open(false, end)) {
      assertThat(drain(firehose)).containsExactlyInAnyOrder(3, 4);
    }
  }

  @Test
  public void refusesAnotherSourcesPosition() throws Exception {
    append(0, 1);
    assertThatThrownBy(() -> open(false, new Position("elsewhere:1:42")))
        .isInstanceOf(ThawException.class);
  }

  /** Whenever the close comes, what was drained and what a resumed stream gives add up to all. */
  @Test
  public void closeFromOtherThreadsAtAnyMomentLosesNothing() throws Exception {
    List<Integer> all = fill(3, 2500);
    Random random = new Random(1);
    for (int round = 0; round < CLOSE_ROUNDS; round++) {
      Firehose firehose = open(true, null);
      long delay = random.nextLong(1L << random.nextInt(10, 27));
      Future<List<Batch>> reader = inBackground(() -> batches(firehose));
      LockSupport.parkNanos(delay);
      Future<Boolean> second = inBackground(() -> Reading.close(firehose));
      firehose.close();
      second.get();
      List<Batch> drained = reader.get();
      nothingIsLeftOpen();

      List<Integer> read = new ArrayList<>(ids(drained));
      try (Firehose rest = open(false, drained.isEmpty() ? null : drained.getLast().end())) {
        read.addAll(drain(rest));
      }
      assertThat(read).as("closed after %d ns", delay).isEqualTo(all);
    }
  }

  /** Appends several times, and returns the ids in the order that the source gives them. */
  private List<Integer> fill(int appends, int rowsEach) throws Exception {
    for (int i = 0; i < appends; i++) {
      append(i * rowsEach, rowsEach);
    }
    try (Firehose firehose = open(false, null)) {
      List<Integer> all = drain(firehose);
      assertThat(all).hasSize(appends * rowsEach);
      return all;
    }
  }

  private static Future<Boolean> blockAfterFirstRow(Firehose firehose) throws IOException {
    assertThat(id(firehose.nextRow())).isZero();
    Future<Boolean> more = inBackground(firehose::hasMore);
    assertThatThrownBy(() -> more.get(150, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);
    return more;
  }

  private static List<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }
}
