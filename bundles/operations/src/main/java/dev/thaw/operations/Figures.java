package dev.thaw.operations;

import dev.thaw.lookup.Lookups;
import dev.thaw.pipeline.Pipelines;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.management.JMException;
import javax.management.ObjectName;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Reads whichever engines and lookups are there, and is an MBean while it is active. */
@Component(immediate = true)
public final class Figures implements ThawMXBean {
  private static final String NAME = "dev.thaw:type=Thaw";

  @Reference volatile List<Pipelines> engines = List.of();
  @Reference volatile List<Lookups> lookups = List.of();

  @Activate
  void register() throws JMException {
    ManagementFactory.getPlatformMBeanServer().registerMBean(this, new ObjectName(NAME));
  }

  @Deactivate
  void unregister() throws JMException {
    ManagementFactory.getPlatformMBeanServer().unregisterMBean(new ObjectName(NAME));
  }

  @Override
  public Map<String, PipelineFigures> getPipelines() {
    Map<String, PipelineFigures> figures = new TreeMap<>();
    engines.stream()
        .flatMap(engine -> engine.all().stream())
        .forEach(pipeline -> figures.put(pipeline.name(), PipelineFigures.of(pipeline.status())));
    return figures;
  }

  @Override
  public Map<String, StoreFigures> getStores() {
    Map<String, StoreFigures> figures = new TreeMap<>();
    lookups.stream()
        .flatMap(service -> service.stats().stream())
        .forEach(stats -> figures.merge(stats.store(), StoreFigures.of(stats), StoreFigures::plus));
    return figures;
  }
}
