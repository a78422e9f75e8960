package dev.thaw.swap;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.service.component.annotations.ComponentPropertyType;

/**
 * The name that a provider is chosen by, and its rank among others. In a container these become the
 * properties {@code service.name} and {@code service.ranking}; elsewhere the annotation is read.
 */
@ComponentPropertyType
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Provided {
  String PREFIX_ = "service.";

  String name();

  int ranking() default 0;
}
