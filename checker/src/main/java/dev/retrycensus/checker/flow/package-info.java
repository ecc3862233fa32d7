/** Internal: what names suggest, what they refer to, and where values go within a file. */
@NullMarked
package dev.retrycensus.checker.flow;

import org.jspecify.annotations.NullMarked;
