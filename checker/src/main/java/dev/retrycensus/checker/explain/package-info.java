/** Internal: gathers the evidence on one site for a reviewer. It classifies nothing. */
@NullMarked
package dev.retrycensus.checker.explain;

import org.jspecify.annotations.NullMarked;
