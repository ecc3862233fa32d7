/**
 * Retry timing as immutable values: when to try again, how long an operation may take, and whether
 * a repeat is safe.
 *
 * <ul>
 *   <li>{@link dev.retrycensus.model.RetryAfter} turns response headers into a wait.
 *   <li>{@link dev.retrycensus.model.Operation} follows a deadline and a transport timeout; {@link
 *       dev.retrycensus.model.Budget} and {@link dev.retrycensus.model.Continuation} do the same
 *       for spending, across runs.
 *   <li>{@link dev.retrycensus.model.Replay} weighs the evidence about an earlier attempt, and
 *       {@link dev.retrycensus.model.Grant} says whether there is authority for another.
 *   <li>{@link dev.retrycensus.model.NextStep} composes them into one answer.
 * </ul>
 *
 * <p>Nothing here reads a clock, sleeps or opens a socket. Monotonic time comes in as a {@link
 * java.time.Duration} since some start; see {@link dev.retrycensus.model.Elapsed}. Arithmetic
 * saturates and never wraps. Every limit is inclusive: what happens exactly at it is in time.
 */
@NullMarked
package dev.retrycensus.model;

import org.jspecify.annotations.NullMarked;
