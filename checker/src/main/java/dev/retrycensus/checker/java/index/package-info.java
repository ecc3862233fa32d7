/** Internal: the lexer, the outline of a file, and parsing on demand. */
@NullMarked
package dev.retrycensus.checker.java.index;

import org.jspecify.annotations.NullMarked;
