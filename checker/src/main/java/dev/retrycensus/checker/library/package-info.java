/** Internal: the catalogue of retry libraries. It knows no syntax. */
@NullMarked
package dev.retrycensus.checker.library;

import org.jspecify.annotations.NullMarked;
