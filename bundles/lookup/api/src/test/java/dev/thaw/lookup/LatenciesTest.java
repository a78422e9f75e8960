package dev.thaw.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LatenciesTest {
  @Test
  void aQuantileIsNeverLowAndAtMostSevenPercentHigh() {
    for (long unit : new long[] {1, 13, 1_000_003, 1L << 40}) {
      Latencies latencies = new Latencies();
      assertThat(latencies.quantile(0.5)).isZero();
      LongStream.rangeClosed(1, 100).forEach(n -> latencies.add(n * unit));
      assertThat(latencies.quantile(0.5).toNanos()).isBetween(50 * unit, 50 * unit * 107 / 100);
      assertThat(latencies.quantile(0.99).toNanos()).isBetween(99 * unit, 99 * unit * 107 / 100);
    }
  }
}
