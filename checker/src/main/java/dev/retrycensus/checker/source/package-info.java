/**
 * Lists, decodes and indexes a tree's files, and parses their members on demand. {@link
 * dev.retrycensus.checker.source.Coverage} and {@link dev.retrycensus.checker.source.Progress}
 * belong to the Java API; the rest is internal.
 */
@NullMarked
package dev.retrycensus.checker.source;

import org.jspecify.annotations.NullMarked;
