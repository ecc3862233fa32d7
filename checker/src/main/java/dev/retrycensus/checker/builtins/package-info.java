/**
 * Internal: stand-ins for code outside the tree. Outside discovery, it alone asks the vocabulary
 * what a call does, and it is only ever asked about calls with no source.
 */
@NullMarked
package dev.retrycensus.checker.builtins;

import org.jspecify.annotations.NullMarked;
