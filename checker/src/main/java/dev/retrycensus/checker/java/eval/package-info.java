/** Internal: runs the code of a retry without compiling it. */
@NullMarked
package dev.retrycensus.checker.java.eval;

import org.jspecify.annotations.NullMarked;
