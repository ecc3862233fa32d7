/** Finds the sites of a tree. Only its records are public API. */
@NullMarked
package dev.retrycensus.checker.discovery;

import org.jspecify.annotations.NullMarked;
