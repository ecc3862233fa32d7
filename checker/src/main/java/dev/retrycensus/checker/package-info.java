/**
 * The Java API: {@link dev.retrycensus.checker.RetryCensus} and its {@link
 * dev.retrycensus.checker.Options}. In the packages below this one, only the types that these take
 * and return belong to it, and {@link dev.retrycensus.checker.report.Format}. The rest is internal.
 */
@NullMarked
package dev.retrycensus.checker;

import org.jspecify.annotations.NullMarked;
