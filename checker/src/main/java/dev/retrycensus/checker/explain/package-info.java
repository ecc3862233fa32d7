/**
 * Gathers the evidence on one site for a reviewer, and classifies nothing. {@link
 * dev.retrycensus.checker.explain.Listing} belongs to the Java API; the rest is internal.
 */
@NullMarked
package dev.retrycensus.checker.explain;

import org.jspecify.annotations.NullMarked;
