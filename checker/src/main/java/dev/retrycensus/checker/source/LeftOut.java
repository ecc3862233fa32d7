package dev.retrycensus.checker.source;

import dev.retrycensus.registry.Labelled;

/**
 * A folder that is no part of the census.
 *
 * @param folder relative to the root, with a {@code /} at its end
 * @param files the source and config files in it; those of another work tree are not counted
 */
public record LeftOut(String folder, Reason reason, int files) {
  public enum Reason implements Labelled {
    TESTS,
    BUILD_OUTPUT,
    /** A second git work tree, or a clone, that is no submodule. */
    OTHER_WORK_TREE
  }
}
