package dev.thaw.shell.lookup;

import dev.thaw.lookup.Lookups;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code thaw lookup}. */
@Component
@CommandName("lookup")
public final class LookupCommand implements Command {
  private final Lookups lookups;

  @Activate
  public LookupCommand(@Reference Lookups lookups) {
    this.lookups = lookups;
  }

  @Override
  public Call newCall() {
    return new LookupCall(lookups);
  }
}
