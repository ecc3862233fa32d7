/**
 * Internal: Kotlin, Groovy and Scala, which are not parsed: their tokens, and what in them suggests
 * a retry.
 */
@NullMarked
package dev.retrycensus.checker.unread;

import org.jspecify.annotations.NullMarked;
