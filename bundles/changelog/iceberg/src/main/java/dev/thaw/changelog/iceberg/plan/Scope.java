package dev.thaw.changelog.iceberg.plan;

import java.util.HashSet;
import java.util.Set;

/** The files to look for in manifests. */
final class Scope {
  /** Files that concern one of these data files alone. */
  final Set<String> locations = new HashSet<>();

  /** Files of these partitions; for deletes, only those that name no single data file. */
  final Set<Partition> partitions = new HashSet<>();

  /** The partitions of both the above. */
  final Set<Partition> reach = new HashSet<>();

  /** Whether all partitions are meant. */
  boolean everywhere;

  void addLocation(String location, Partition partition) {
    locations.add(location);
    reach.add(partition);
  }

  void addPartition(Partition partition) {
    partitions.add(partition);
    reach.add(partition);
  }

  boolean holds(String location, Partition partition) {
    return everywhere || locations.contains(location) || partitions.contains(partition);
  }

  boolean isEmpty() {
    return !everywhere && reach.isEmpty();
  }
}
