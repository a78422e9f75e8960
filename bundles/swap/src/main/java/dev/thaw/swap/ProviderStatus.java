package dev.thaw.swap;

import java.time.Instant;

/**
 * A snapshot of one bound provider.
 *
 * @param kind what it provides, such as "sink"
 * @param bundleId the bundle that registered it, or -1 outside a container
 * @param leases how many leases are out
 * @param completed the units of work that it has finished since it was bound
 * @param failed the units of work that it has failed since it was bound
 * @param since when it was bound
 */
public record ProviderStatus(
    String kind,
    String name,
    int ranking,
    long bundleId,
    int leases,
    long completed,
    long failed,
    Instant since) {

  /** Whether it has failed and never succeeded, as a broken bundle does after a swap. */
  public boolean hasOnlyFailed() {
    return failed > 0 && completed == 0;
  }
}
