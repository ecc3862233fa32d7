/** Site ids, registry entries, their JSON, and drift. Knows no Java syntax. */
@NullMarked
package dev.retrycensus.registry;

import org.jspecify.annotations.NullMarked;
