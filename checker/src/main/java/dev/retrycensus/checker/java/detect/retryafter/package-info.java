/** Internal: code that reads or writes the Retry-After header. */
@NullMarked
package dev.retrycensus.checker.java.detect.retryafter;

import org.jspecify.annotations.NullMarked;
