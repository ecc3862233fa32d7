/** Retry-After, deadline and replay semantics. */
@NullMarked
package dev.retrycensus.model;

import org.jspecify.annotations.NullMarked;
