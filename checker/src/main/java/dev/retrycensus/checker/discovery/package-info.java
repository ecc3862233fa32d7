/**
 * Finds the sites of a tree. {@link dev.retrycensus.checker.discovery.Census} and its parts belong
 * to the Java API; the rest is internal.
 */
@NullMarked
package dev.retrycensus.checker.discovery;

import org.jspecify.annotations.NullMarked;
