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
  private final Map<Long, BitSet> reached = new HashMap<>();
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
    // A block that every way passes lies on the shortest way too.
    for (Block candidate : shortestWay(block, goal, throwing)) {
      BitSet within = after(block, candidate, throwing);
      within.clear(candidate.number);
      if (!arrives(within, goal)) {
        return new Fork(blocksOf(within), candidate);
      }
    }
    return new Fork(blocksOf(after(block, goal, throwing)), null);
  }

  /** The blocks from after {@code start} to the goal, or to a return; none if there is no way. */
  private static Deque<Block> shortestWay(Block start, @Nullable Block goal, boolean throwing) {
    record Step(Block block, @Nullable Step last) {}
    Deque<Step> pending = new ArrayDeque<>();
    start.end().successors().forEach(next -> pending.add(new Step(next, null)));
    BitSet seen = new BitSet();
    Deque<Block> way = new ArrayDeque<>();
    while (way.isEmpty() && !pending.isEmpty()) {
      Step step = pending.remove();
      Block block = step.block();
      if (goal == null ? block.end() instanceof Instruction.Return : block.equals(goal)) {
        for (Step back = step; back != null; back = back.last()) {
          way.push(back.block());
        }
      } else if (!seen.get(block.number)) {
        seen.set(block.number);
        block.end().successors().forEach(next -> pending.add(new Step(next, step)));
        if (throwing) {
          block.handlers().forEach(handler -> pending.add(new Step(handler.block(), step)));
        }
      }
    }
    return way;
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
    long ways =
        (long) from.number * (blocks.size() + 1) + (barrier == null ? 0 : barrier.number + 1);
    Long key = throwing ? ~ways : ways;
    BitSet found = reached.get(key);
    if (found == null) {
      found = new BitSet();
      visit(from, barrier, throwing, found);
      reached.put(key, found);
    }
    return found;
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
