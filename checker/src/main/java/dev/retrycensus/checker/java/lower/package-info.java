/**
 * Internal: Java to IR, one member at a time and on demand. It alone knows Java's spellings of
 * control flow, and the members that records, enums and Lombok generate.
 */
@NullMarked
package dev.retrycensus.checker.java.lower;

import org.jspecify.annotations.NullMarked;
