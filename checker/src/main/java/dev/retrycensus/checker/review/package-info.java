/**
 * Changes the registry on a reviewer's behalf. {@link dev.retrycensus.checker.review.SyncRequest}
 * and {@link dev.retrycensus.checker.review.SyncResult} belong to the Java API; the rest is
 * internal.
 */
@NullMarked
package dev.retrycensus.checker.review;

import org.jspecify.annotations.NullMarked;
