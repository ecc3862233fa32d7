/** Internal: arithmetic that can make a wait grow, one class for each form. */
@NullMarked
package dev.retrycensus.checker.java.detect.growth;

import org.jspecify.annotations.NullMarked;
