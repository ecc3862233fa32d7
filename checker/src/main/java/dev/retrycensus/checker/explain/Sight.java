package dev.retrycensus.checker.explain;

import dev.retrycensus.checker.source.Coverage;
import dev.retrycensus.registry.Family;
import java.util.Set;

/**
 * Internal: what one look at a tree took in.
 *
 * @param root as a command run in the working directory names it
 */
public record Sight(String root, Coverage coverage, Set<Family> families) {}
