/**
 * What is known of a site, as plain records. {@link dev.retrycensus.checker.facts.Behaviour} and
 * its parts belong to the Java API; the rest is internal.
 */
@NullMarked
package dev.retrycensus.checker.facts;

import org.jspecify.annotations.NullMarked;
