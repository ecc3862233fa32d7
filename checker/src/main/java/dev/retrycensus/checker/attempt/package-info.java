/** Internal: what the code that a retry repeats shows to be wrong with repeating it. */
@NullMarked
package dev.retrycensus.checker.attempt;

import org.jspecify.annotations.NullMarked;
