package dev.thaw.swap;

import static dev.thaw.swap.Providers.named;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class ProvidersTest {
  private final Providers<String> sinks = new Providers<>("sink");

  private static Map<String, Object> file(int ranking) {
    return Map.of("service.name", "file", "service.ranking", ranking);
  }

  @Test
  void betterProviderRecallsLeasesAndTakesTheNext() throws Exception {
    sinks.bind("old", file(0));
    Lease<String> first = sinks.lease(named("file"));
    sinks.bind("new", file(1));
    assertThat(first.isRecalled()).isTrue();
    assertThat(sinks.lease(named("file")).get()).isEqualTo("new");
  }

  @Test
  void unbindRefusesNewLeasesAndWaitsForTheOld() throws Exception {
    sinks.bind("old", file(0));
    Lease<String> lease = sinks.lease(named("file"));
    CountDownLatch recalled = new CountDownLatch(1);
    lease.onRecall(recalled::countDown);
    Thread unbind = Thread.startVirtualThread(() -> sinks.unbind("old"));
    recalled.await();
    assertThat(sinks.tryLease(named("file"))).isEmpty();
    assertThat(unbind.join(Duration.ofMillis(50))).isFalse();
    lease.close();
    unbind.join();
    assertThat(lease.isRevoked()).isFalse();
  }

  @Test
  void userWaitsForAnAbsentProvider() {
    CompletableFuture<Lease<String>> lease = sinks.leaseAsync(named("file"));
    assertThat(sinks.isAwaited()).isTrue();
    sinks.bind("late", file(0));
    assertThat(lease.join().get()).isEqualTo("late");
    assertThat(sinks.isAwaited()).isFalse();
  }

  @Test
  void cancelledWaitHoldsNoLease() {
    sinks.leaseAsync(named("file")).cancel(false);
    sinks.bind("late", file(0));
    assertThat(sinks.status().getFirst().leases()).isZero();
  }

  @Test
  void unitThatOutlivesItsProviderIsDoneAgain() throws Exception {
    Providers<String> hasty = new Providers<>("sink", Duration.ZERO);
    hasty.bind("best", file(1));
    hasty.bind("other", file(0));
    String result =
        hasty.call(
            named("file"),
            sink -> {
              if (sink.equals("best")) {
                hasty.unbind(sink);
                throw new NoClassDefFoundError();
              }
              return sink;
            });
    assertThat(result).isEqualTo("other");
  }
}
