/** Internal: what names and units suggest. It is the one vocabulary, and knows no syntax. */
@NullMarked
package dev.retrycensus.checker.words;

import org.jspecify.annotations.NullMarked;
