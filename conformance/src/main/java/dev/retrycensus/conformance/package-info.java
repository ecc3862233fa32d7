/** Judges other implementations against the model. */
@NullMarked
package dev.retrycensus.conformance;

import org.jspecify.annotations.NullMarked;
