/**
 * Site ids, registry entries, their JSON, and drift. Knows no Java syntax. {@link
 * dev.retrycensus.registry.SiteId}, {@link dev.retrycensus.registry.Family} and {@link
 * dev.retrycensus.registry.Labelled} belong to the Java API; the rest is internal.
 */
@NullMarked
package dev.retrycensus.registry;

import org.jspecify.annotations.NullMarked;
