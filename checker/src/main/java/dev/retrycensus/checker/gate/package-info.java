/**
 * Compares sites with the registry. {@link dev.retrycensus.checker.gate.Verdict} and its parts
 * belong to the Java API; the rest is internal.
 */
@NullMarked
package dev.retrycensus.checker.gate;

import org.jspecify.annotations.NullMarked;
