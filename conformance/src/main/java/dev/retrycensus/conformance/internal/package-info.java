/** Internal: what the kits share. Public only to cross packages, and free to change. */
@NullMarked
package dev.retrycensus.conformance.internal;

import org.jspecify.annotations.NullMarked;
