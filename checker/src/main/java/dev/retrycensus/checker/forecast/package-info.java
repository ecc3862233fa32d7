/** Internal: works out a site's delay, attempt by attempt, with Java's own arithmetic. */
@NullMarked
package dev.retrycensus.checker.forecast;

import org.jspecify.annotations.NullMarked;
