/** Internal: what is known of a site, as plain records. */
@NullMarked
package dev.retrycensus.checker.facts;

import org.jspecify.annotations.NullMarked;
