package dev.thaw.operations;

import java.util.Map;

/** The MBean {@code dev.thaw:type=Thaw}. Each call takes a new snapshot. Thread-safe. */
public interface ThawMXBean {
  /** By the pipeline's name. */
  Map<String, PipelineFigures> getPipelines();

  /** By the store's name. */
  Map<String, StoreFigures> getStores();
}
