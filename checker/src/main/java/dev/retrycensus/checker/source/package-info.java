/** Internal: lists, decodes and indexes a tree's files, and parses their members on demand. */
@NullMarked
package dev.retrycensus.checker.source;

import org.jspecify.annotations.NullMarked;
