/** Internal: loops that attempt an operation again after it failed. */
@NullMarked
package dev.retrycensus.checker.java.detect.loop;

import org.jspecify.annotations.NullMarked;
