/** Internal: what a procedure may do, and which calls and fields a retry depends on. */
@NullMarked
package dev.retrycensus.checker.effects;

import org.jspecify.annotations.NullMarked;
