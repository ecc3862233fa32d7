/** Internal: code that reads or writes the Retry-After header. */
@NullMarked
package dev.retrycensus.checker.discovery.retryafter;

import org.jspecify.annotations.NullMarked;
