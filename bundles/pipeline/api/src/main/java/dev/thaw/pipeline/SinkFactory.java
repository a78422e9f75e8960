package dev.thaw.pipeline;

import dev.thaw.base.Setting;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** A kind of sink: a service chosen by its {@code service.name}. Thread-safe. */
@ConsumerType
public interface SinkFactory {
  /**
   * The settings that {@link #open} accepts; the engine refuses others. Those that are {@link
   * Setting#shapesStream shaping} become part of the checkpoint's identity.
   */
  List<Setting> settings();

  /**
   * Opens a sink, which the caller owns, and settles what an earlier one left unfinished: {@link
   * Sink#checkpoint} must never be overtaken by a commit that was still on its way.
   *
   * <p>Of two open sinks of one pipeline and destination, only one may commit. Either this call
   * throws {@link FencedException}, or the older sink does at its next write or commit. Another
   * pipeline's destination, or one with data and no checkpoint, is never silently overwritten.
   *
   * @throws OutageException if the destination is away; the engine calls again later
   * @throws dev.thaw.base.ThawException for what waiting cannot mend, such as a wrong password
   */
  Sink open(SinkContext context) throws OutageException;

  /** Opens the destination for reading, if it holds a table. Fences and changes nothing. */
  default Optional<Mirror> mirror(SinkContext context) throws OutageException {
    return Optional.empty();
  }
}
