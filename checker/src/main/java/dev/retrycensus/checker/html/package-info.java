/** Internal: the census as one HTML page. Only {@code report} loads it, and its template engine. */
@NullMarked
package dev.retrycensus.checker.html;

import org.jspecify.annotations.NullMarked;
