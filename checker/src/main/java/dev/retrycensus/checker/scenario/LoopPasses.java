package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import java.util.List;

/** Takes a run through the loop that makes the attempts, once or, if the plan says so, twice. */
final class LoopPasses {
  private final Run run;
  private boolean isInLoop;

  LoopPasses(Run run) {
    this.run = run;
  }

  /**
   * A second pass starts in the loop around this one, or else with a new call on the same object.
   */
  void passThrough(Frame first, Loop loop) {
    List<Value> arguments = first.procedure.body().parameters().stream().map(first::get).toList();
    for (Frame next = first;
        ;
        next = new Frame(first.procedure, first.self, first.captured, first.caller)) {
      if (!next.equals(first)) {
        run.machine.bind(next, arguments);
      }
      run.root = next;
      next.goal = new Point(first.procedure, loop.header(), 0);
      try {
        run.enter(next);
      } catch (Thrown gaveUp) {
        if (!run.plan.has(Plan.Option.TWICE) || !next.equals(first)) {
          throw gaveUp;
        }
      }
      if (run.trace.rounds.isEmpty()) {
        throw new Trace.Stop(Trace.End.DEAD_END);
      }
      if (!run.plan.has(Plan.Option.TWICE) || !next.equals(first)) {
        return;
      }
      endPass();
    }
  }

  private void leaveLoop(Frame at, Block next, Loop loop) {
    if (!run.plan.has(Plan.Option.TWICE) || run.trace.firstPass > 0) {
      run.trace.afterLoop = next;
      throw new Trace.Stop(Trace.End.STOPPED);
    }
    endPass();
    boolean comesBack = at.procedure.body().graph().reaches(next, loop.header());
    at.goal = comesBack ? new Point(at.procedure, loop.header(), 0) : null;
  }

  private void endPass() {
    run.trace.firstPass = run.trace.firstPass == 0 ? run.trace.rounds.size() : run.trace.firstPass;
    isInLoop = false;
    run.machine.round(null);
  }

  /** Notes where the frame that holds the loop has got to. A round begins at the header. */
  void arrive(Frame at, Block block, Loop loop) {
    if (block.equals(loop.header())) {
      isInLoop = true;
      at.goal = null;
      at.passes.clear();
      run.beginRound();
    } else if (isInLoop && !loop.contains(block)) {
      leaveLoop(at, block, loop);
    }
    if (isInLoop && block.equals(loop.body())) {
      run.trace.last().enteredBody = true;
    }
  }
}
