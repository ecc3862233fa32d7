/**
 * Judges an implementation of a model by its answers to traces of events.
 *
 * <p>In a JUnit test, implement {@link dev.retrycensus.conformance.trace.TraceImplementation} and
 * hand it to {@link dev.retrycensus.conformance.trace.TraceTests}. Elsewhere, use {@link
 * dev.retrycensus.conformance.trace.TraceKit}.
 */
@NullMarked
package dev.retrycensus.conformance.trace;

import org.jspecify.annotations.NullMarked;
