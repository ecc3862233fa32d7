/** Internal: what names refer to, where values go, and which code decides on a retry. */
@NullMarked
package dev.retrycensus.checker.java.flow;

import org.jspecify.annotations.NullMarked;
