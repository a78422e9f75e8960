package dev.thaw.pipeline;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A kind of step: a service chosen by its {@code service.name}, as in {@code step.ALIAS = NAME}.
 * Thread-safe.
 */
@ConsumerType
public interface StepFactory {
  /**
   * The settings that a step with these {@code given} ones accepts; the engine refuses others.
   * Those that are {@link Setting#shapesStream shaping} become part of the checkpoint's identity.
   *
   * @throws OutageException if the answer depends on a service that is not there yet
   */
  List<Setting> settings(Settings given) throws OutageException;

  /** Opens a step, which the caller owns, with the settings under {@code step.ALIAS.}. */
  Step open(String alias, Settings settings) throws OutageException, InterruptedException;
}
