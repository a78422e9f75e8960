package dev.thaw.swap;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A service that leases providers, and lets operators see which. Thread-safe. */
@ConsumerType
public interface ProviderUser {
  List<ProviderStatus> providers();
}
