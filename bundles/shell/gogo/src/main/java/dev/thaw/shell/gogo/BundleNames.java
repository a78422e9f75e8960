package dev.thaw.shell.gogo;

import java.util.Arrays;
import org.apache.felix.service.command.Converter;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Lets Gogo's own commands take a bundle by its id or its symbolic name. */
@Component
public final class BundleNames implements Converter {
  private final BundleContext context;

  @Activate
  public BundleNames(BundleContext context) {
    this.context = context;
  }

  @Override
  public @Nullable Object convert(Class<?> wanted, Object word) {
    if (wanted != Bundle.class) {
      return null;
    }
    String name = String.valueOf(word);
    return Arrays.stream(context.getBundles())
        .filter(
            b -> name.equals(b.getSymbolicName()) || name.equals(Long.toString(b.getBundleId())))
        .findFirst()
        .orElse(null);
  }

  @Override
  public @Nullable CharSequence format(Object value, int level, Converter escape) {
    return null;
  }
}
