package dev.thaw.swap;

/**
 * A snapshot of one bound provider.
 *
 * @param kind what it provides, such as "sink"
 * @param bundleId the bundle that registered it, or -1 outside a container
 * @param leases how many leases are out
 * @param completed the units of work that it has finished since it was bound
 * @param failed the units of work that it has failed since it was bound
 */
public record ProviderStatus(
    String kind,
    String name,
    int ranking,
    long bundleId,
    int leases,
    long completed,
    long failed) {}
