/** Internal: calls, annotations and config keys that set up a growing backoff. */
@NullMarked
package dev.retrycensus.checker.java.detect.policy;

import org.jspecify.annotations.NullMarked;
