/** Internal: finds the code that may bound a site, and what else a reviewer should see. */
@NullMarked
package dev.retrycensus.checker.java.bounds;

import org.jspecify.annotations.NullMarked;
