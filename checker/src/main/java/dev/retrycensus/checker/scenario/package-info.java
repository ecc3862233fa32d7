/**
 * Internal: where a run starts and what fails in it; the figures, cautions and advice that are read
 * off the runs.
 */
@NullMarked
package dev.retrycensus.checker.scenario;

import org.jspecify.annotations.NullMarked;
