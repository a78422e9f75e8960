package dev.thaw.shell.swap;

import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.ProviderUser;
import java.util.List;
import org.osgi.framework.Bundle;

/** What the users of providers report. The list of users follows the container's. */
record Bindings(List<ProviderUser> users) {
  List<ProviderStatus> all() {
    return users.stream().flatMap(user -> user.providers().stream()).toList();
  }

  List<ProviderStatus> of(Bundle bundle) {
    return all().stream().filter(provider -> provider.bundleId() == bundle.getBundleId()).toList();
  }
}
