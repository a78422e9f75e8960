package dev.thaw.itest.lookup;

import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** The fate of each read that reaches a proxy. */
public final class Faults {
  private static final List<Fault> QUICK =
      List.of(Fault.UNAVAILABLE, Fault.THROTTLED, Fault.DROPPED, Fault.CUT);

  private final AtomicInteger reads = new AtomicInteger();
  private final AtomicInteger injected = new AtomicInteger();
  private volatile Supplier<Fault> plan = () -> Fault.NONE;

  void script(Fault... faults) {
    Queue<Fault> rest = new ConcurrentLinkedQueue<>(List.of(faults));
    plan = () -> Objects.requireNonNullElse(rest.poll(), Fault.NONE);
  }

  void always(Fault fault) {
    plan = () -> fault;
  }

  public void randomly(double share) {
    Random random = new Random(4_096); // Its first draw is a fault.
    plan = () -> random.nextDouble() < share ? QUICK.get(random.nextInt(QUICK.size())) : Fault.NONE;
  }

  Fault next() {
    reads.incrementAndGet();
    Fault fault = plan.get();
    if (fault != Fault.NONE) {
      injected.incrementAndGet();
    }
    return fault;
  }

  public int reads() {
    return reads.get();
  }

  public int injected() {
    return injected.get();
  }
}
