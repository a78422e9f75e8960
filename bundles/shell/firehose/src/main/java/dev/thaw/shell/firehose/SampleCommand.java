package dev.thaw.shell.firehose;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;
import static org.osgi.service.component.annotations.ReferencePolicyOption.GREEDY;

import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandName;
import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.ProviderUser;
import dev.thaw.swap.Providers;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code thaw sample}, over whichever sources are installed. */
@Component
@CommandName("sample")
public final class SampleCommand implements Command, ProviderUser {
  private final Providers<FirehoseFactory> sources = new Providers<>("source");

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC, policyOption = GREEDY)
  void addSource(FirehoseFactory source, Map<String, Object> properties) {
    sources.bind(source, properties);
  }

  void removeSource(FirehoseFactory source) {
    sources.unbind(source);
  }

  @Override
  public Call newCall() {
    return new Sample(sources);
  }

  @Override
  public List<ProviderStatus> providers() {
    return sources.status();
  }
}
