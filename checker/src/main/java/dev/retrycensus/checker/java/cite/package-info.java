/** Internal: witnesses in Java code. */
@NullMarked
package dev.retrycensus.checker.java.cite;

import org.jspecify.annotations.NullMarked;
