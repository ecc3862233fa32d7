/** Internal: loops that attempt an operation again after it failed. */
@NullMarked
package dev.retrycensus.checker.discovery.loop;

import org.jspecify.annotations.NullMarked;
