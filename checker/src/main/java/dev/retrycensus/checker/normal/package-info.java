/**
 * Internal: the normal form of a slice. Its IR becomes a graph of tests, stores and waits, with
 * helpers inlined. What no wait depends on is taken out, and the rest is spelled without names.
 */
@NullMarked
package dev.retrycensus.checker.normal;

import org.jspecify.annotations.NullMarked;
