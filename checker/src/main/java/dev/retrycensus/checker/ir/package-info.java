/**
 * Internal: three-address code with a source span on each node, and the questions that an analysis
 * may ask of a program. It knows no language's syntax.
 */
@NullMarked
package dev.retrycensus.checker.ir;

import org.jspecify.annotations.NullMarked;
