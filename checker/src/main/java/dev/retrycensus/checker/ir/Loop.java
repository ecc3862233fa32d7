package dev.retrycensus.checker.ir;

import org.jspecify.annotations.Nullable;

/**
 * A loop of the source.
 *
 * @param header where each round begins
 * @param body where a round goes once a leading condition has held
 * @param exit what follows it
 * @param walksItems whether it makes one round for each item of something
 */
public record Loop(
    Block header, Block body, Block exit, @Nullable Loop outer, boolean walksItems, Span span) {

  public boolean contains(Block block) {
    for (Loop inner = block.loop(); inner != null; inner = inner.outer) {
      if (inner.header.equals(header)) {
        return true;
      }
    }
    return false;
  }
}
