package dev.retrycensus.checker.ir;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where control can go within one body. An edge to a handler counts unless it says otherwise. */
public final class ControlFlowGraph {
  private final List<Block> blocks;
  private final Map<List<Object>, BitSet> reached = new HashMap<>();
  private final Map<List<Object>, Fork> forks = new HashMap<>();

  /**
   * What lies between a block's end and the place where its ways meet again.
   *
   * @param join null if they only meet in leaving the procedure
   */
  public record Fork(List<Block> region, @Nullable Block join) {}

  ControlFlowGraph(List<Block> blocks) {
    this.blocks = blocks;
  }

  /** A block reaches itself. */
  public boolean reaches(Block from, Block to) {
    return reachable(from, null, true).get(to.number);
  }

  /** As {@link #reaches}, if nothing throws. */
  public boolean flowsTo(Block from, Block to) {
    return reachable(from, null, false).get(to.number);
  }

  /** As {@link #reaches}, without going on from {@code barrier}. */
  public boolean reachesBefore(Block from, Block to, @Nullable Block barrier) {
    return reachable(from, barrier, true).get(to.number);
  }

  /** As {@link #flowsTo}, without going on from {@code barrier}. */
  public boolean flowsBefore(Block from, Block to, @Nullable Block barrier) {
    return reachable(from, barrier, false).get(to.number);
  }

  /** Whether the procedure can return from here, if no call throws. */
  public boolean returnsFrom(Block from) {
    return arrives(reachable(from, null, false), null);
  }

  /** Only ways that lead to {@code goal} count or, without one, those that return. */
  public Fork forkAt(Block block, @Nullable Block goal) {
    return forks.computeIfAbsent(
        List.of(block, goal == null ? this : goal), key -> findFork(block, goal));
  }

  private Fork findFork(Block block, @Nullable Block goal) {
    boolean throwing = goal != null && !flowsTo(block, goal);
    BitSet all = after(block, goal, throwing);
    Block join = null;
    BitSet before = all;
    // Of the blocks that every way passes, the nearest has the least before it.
    for (Block candidate : arrives(all, goal) ? blocksOf(all) : List.<Block>of()) {
      BitSet within = after(block, candidate, throwing);
      within.clear(candidate.number);
      if (!arrives(within, goal) && (join == null || within.cardinality() < before.cardinality())) {
        join = candidate;
        before = within;
      }
    }
    return new Fork(blocksOf(before), join);
  }

  private BitSet after(Block block, @Nullable Block barrier, boolean throwing) {
    BitSet found = new BitSet();
    block.end().successors().forEach(next -> visit(next, barrier, throwing, found));
    return found;
  }

  private boolean arrives(BitSet among, @Nullable Block goal) {
    return goal != null
        ? among.get(goal.number)
        : among.stream().anyMatch(number -> blocks.get(number).end() instanceof Instruction.Return);
  }

  private List<Block> blocksOf(BitSet numbers) {
    return numbers.stream().mapToObj(blocks::get).toList();
  }

  private BitSet reachable(Block from, @Nullable Block barrier, boolean throwing) {
    return reached.computeIfAbsent(
        List.of(from, barrier == null ? this : barrier, throwing),
        key -> {
          BitSet found = new BitSet();
          visit(from, barrier, throwing, found);
          return found;
        });
  }

  private static void visit(Block start, @Nullable Block barrier, boolean throwing, BitSet found) {
    Deque<Block> pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      Block block = pending.pop();
      if (!found.get(block.number)) {
        found.set(block.number);
        if (!block.equals(barrier)) {
          pending.addAll(block.end().successors());
          if (throwing) {
            block.handlers().forEach(handler -> pending.add(handler.block()));
          }
        }
      }
    }
  }
}
