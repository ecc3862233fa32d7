/**
 * Judges a real HTTP client by what it sends to a scripted server on 127.0.0.1.
 *
 * <p>Start with {@link dev.retrycensus.conformance.wire.WireTests} in a JUnit test, and with {@link
 * dev.retrycensus.conformance.wire.WireKit} elsewhere. Inside, a scenario is played into a
 * recording, and a rule turns the recording into a verdict. The rules read no clock.
 */
@NullMarked
package dev.retrycensus.conformance.wire;

import org.jspecify.annotations.NullMarked;
