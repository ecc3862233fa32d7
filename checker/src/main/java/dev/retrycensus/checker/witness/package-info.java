/** Internal: looks up a registry's witnesses in the tree. */
@NullMarked
package dev.retrycensus.checker.witness;

import org.jspecify.annotations.NullMarked;
