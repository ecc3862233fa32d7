/**
 * Writes a verdict, one class per format. {@link dev.retrycensus.checker.report.Format} belongs to
 * the Java API; the rest is internal.
 */
@NullMarked
package dev.retrycensus.checker.report;

import org.jspecify.annotations.NullMarked;
