package dev.thaw.shell;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.annotation.bundle.Capability;
import org.osgi.service.component.annotations.ComponentPropertyType;

/**
 * Names a {@link Command}: as the service property {@code command.name}, and as a capability by
 * which the launcher finds the bundle to start.
 */
@Capability(namespace = "dev.thaw.command", name = "${#value}")
@ComponentPropertyType
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface CommandName {
  String value();
}
