package dev.thaw.firehose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.base.ThawException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BufferedFirehoseTest extends FirehoseContract {
  private static final RowSchema SCHEMA = RowSchema.of(List.of("id"), Type.Simple.STRING);
  private static final String BAD = "?";
  private static final String FAILURE = "!";

  private final List<String> log = Collections.synchronizedList(new ArrayList<>());

  @Override
  protected void append(int firstId, int count) {
    log.addAll(IntStream.range(firstId, firstId + count).mapToObj(String::valueOf).toList());
  }

  @Override
  protected Optional<String> appendBadRecord() {
    log.add(BAD);
    return Optional.of(BAD);
  }

  @Override
  protected boolean appendFailure() {
    return log.add(FAILURE);
  }

  @Override
  protected Firehose open(boolean follow, Position after) {
    if (after != null && !after.text().matches("\\d+")) {
      throw new ThawException("Not a position in the log");
    }
    int start = after == null ? 0 : Integer.parseInt(after.text());
    return BufferedFirehose.start("log", outlet -> supply(outlet, start, follow));
  }

  @Test
  void aSlowReaderSlowsTheSupplyAndGetsAllThatWasBuffered() throws Exception {
    Semaphore accepted = new Semaphore(0);
    Firehose firehose =
        BufferedFirehose.start(
            "endless",
            outlet -> {
              while (true) {
                outlet.put(batch(List.of("1"), 1, 1 << 20));
                accepted.release();
              }
            });
    accepted.acquire(8);
    assertThat(accepted.tryAcquire(100, TimeUnit.MILLISECONDS)).isFalse();
    firehose.close();
    assertThat(Reading.drain(firehose)).hasSize(8);
  }

  @Test
  void aSupplyThatReturnsBecauseOfTheCloseHasNotEnded() throws Exception {
    Semaphore woken = new Semaphore(0);
    Firehose firehose =
        BufferedFirehose.start(
            "deaf",
            new Supply() {
              @Override
              public void run(Outlet outlet) {
                woken.acquireUninterruptibly();
              }

              @Override
              public void wake() {
                woken.release();
              }
            });
    firehose.close();
    assertThat(firehose.read(Duration.ZERO)).isEqualTo(Read.Nothing.CLOSED);
  }

  private void supply(Supply.Outlet outlet, int start, boolean follow) throws Exception {
    for (int next = start; follow || next < log.size(); ) {
      List<String> records = new ArrayList<>();
      while (records.size() < 1000 && next < log.size() && !log.get(next).equals(FAILURE)) {
        records.add(log.get(next++));
      }
      if (!records.isEmpty()) {
        outlet.put(batch(records, next, records.size()));
      } else if (follow) {
        Thread.sleep(1);
      } else {
        throw new IOException("The log is damaged");
      }
    }
  }

  private static Batch batch(List<String> records, int end, long bytes) {
    Origins origins =
        new Origins() {
          @Override
          public String raw(int index) {
            return records.get(index);
          }

          @Override
          public Place place(int index) {
            return new Place("log", "offset", end - records.size() + index);
          }
        };
    List<Entry> entries =
        IntStream.range(0, records.size())
            .<Entry>mapToObj(i ->
                records.get(i).equals(BAD)
                    ? new BadRecord(BAD, origins.place(i), "Not a number")
                    : new Row(SCHEMA, Op.INSERT, new Object[] {records.get(i)}))
            .toList();
    return new Batch(SCHEMA, entries, origins, new Position("" + end), true, null, bytes);
  }
}
