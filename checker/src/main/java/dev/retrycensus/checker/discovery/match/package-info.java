/** Internal: what every detector gives, before it has an id. */
@NullMarked
package dev.retrycensus.checker.discovery.match;

import org.jspecify.annotations.NullMarked;
