/**
 * The side of the connector that sees Thaw's bundles and their libraries. It has a class loader of
 * its own, so no other package may name its classes.
 */
@NullMarked
package dev.thaw.runtime.flink.engine;

import org.jspecify.annotations.NullMarked;
