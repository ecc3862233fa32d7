/** Internal: the Maven goals. Their names and parameters are the promise, not these classes. */
@NullMarked
package dev.retrycensus.maven;

import org.jspecify.annotations.NullMarked;
