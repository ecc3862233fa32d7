package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.OutsideCode;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.ControlFlowGraph;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers the tests of a round that the code does not decide: by the plan, or else with the way
 * that is likeliest to lead on to the site and to another round.
 */
final class Choices {
  /** Each is tried in each case, and following the very objects makes more cases. */
  private static final int MOST_WHEN_FAR = 6;

  private final Run run;
  private final PossibleLimits limits;
  private final Answers answers = new Answers();
  private final Map<Instruction.Branch, Boolean> likeliest = new HashMap<>();

  /** For each inner loop that is under way, how the tests of its latest round went. */
  private final Map<Loop, Pass> passes = new HashMap<>();

  /** A test that let an earlier round through and stops this one is a limit, and no setting. */
  private final Set<Instruction.Branch> ledOn = new HashSet<>();

  /** The blocks whose calls made a guess. Their tests are no settings either. */
  private final Set<Block> guessedIn = new HashSet<>();

  private static final class Pass {
    @Nullable Value open;
    @Nullable Value count;
    int waits;

    /** A count does not show that it moves until it has been stepped. */
    boolean isFirst;
  }

  Choices(Run run) {
    this.run = run;
    limits = new PossibleLimits(run);
  }

  /** The same in every round. */
  int among(Instruction at, int options, Value asked) {
    Trace trace = run.trace;
    Trace.Choice before = trace.choices.get(at);
    int option = Math.min(run.plan.choices().getOrDefault(at, 0), options - 1);
    if (trace.choices.size() > MOST_WHEN_FAR) {
      run.subject.slice().giveUpIfFar();
    }
    // Only a later round shows that a count is one.
    if (before == null
        || asked.moves()
        || asked.gaps().stream()
            .anyMatch(gap -> gap instanceof Gap.Answer answer && answer.ofCount())) {
      trace.choices.put(
          at,
          new Trace.Choice(
              at,
              option,
              options,
              asked,
              before == null ? trace.roundCount() : before.round(),
              trace.rounds.isEmpty() ? 0 : trace.last().work.size()));
    }
    return run.plan.has(Plan.Option.ALTERNATE) && trace.roundCount() % 2 == 0 ? 0 : option;
  }

  /** An inner loop that nothing counts is left after one round. */
  @Nullable Block arrive(Frame frame, Block block) {
    Loop loop = block.loop();
    if (loop == null || !loop.header().equals(block)) {
      return block;
    }
    boolean isAgain = loop.contains(frame.block());
    int count = frame.passes.merge(block, 1, (before, one) -> isAgain ? before + one : one);
    Pass next = new Pass();
    Pass last = passes.put(loop, next);
    Round round = run.trace.last();
    next.waits = round.waits.size();
    next.isFirst = count == 1;
    if (count == 1 || last == null) {
      return block;
    }
    Value because =
        count > Setup.MOST_ROUNDS
            ? Setup.tooLong(loop).like(Objects.requireNonNullElse(last.count, Value.NONE))
            : last.count != null ? null : last.open;
    if (because == null) {
      return block;
    }
    if (round.waits.size() > last.waits
        && (run.isAftermath || !because.isOutcome() || !run.subject.isInSight())) {
      run.machine.clock.sleep(because.obscured().like(round.waits.get(round.waits.size() - 1)));
    }
    return run.setup.leave(frame, loop, because);
  }

  @Nullable Block branch(Frame frame, Instruction.Branch branch, Value condition) {
    Boolean forced = run.plan.forced().isEmpty() ? null : run.plan.forced().get(branch.span());
    if (forced != null) {
      return branch.taken(forced);
    }
    run.trace.tests.add(branch.span());
    Pass pass = passOf(frame, branch);
    if (condition.content() instanceof Boolean truth) {
      if (pass != null && (condition.moves() || (pass.isFirst && comparesAmounts(frame)))) {
        pass.count = condition;
      }
      run.trace.testsSite |= condition.has(Trait.SITE);
      if (condition.has(Trait.STATUS)) {
        run.trace.statusTests.add(branch.span());
      }
      return branch.taken(decided(frame, branch, condition, truth));
    }
    Boolean implied = answers.implied(branch, condition.content());
    if (implied != null) {
      return branch.taken(implied);
    }
    if (run.count.isAsking()) {
      return run.setup.branch(frame, branch, condition);
    }
    ControlFlowGraph.Fork fork = frame.procedure.body().graph().forkAt(frame.block(), null);
    if (fork.join() != null && isIdle(frame, fork.region())) {
      return fork.join();
    }
    limits.follow(frame, condition);
    if (pass != null) {
      pass.open =
          pass.open == null ? condition : Value.from(null, "or", List.of(pass.open, condition));
    }
    run.isAftermath |= condition.isOutcome() && run.failures.hasWorked();
    boolean truth =
        likeliest.computeIfAbsent(
                branch, key -> promise(frame, branch, true) >= promise(frame, branch, false))
            == (among(branch, 2, condition) == 0);
    answers.remember(branch, condition.content(), truth);
    run.trace.answers.putIfAbsent(branch, Boolean.toString(truth));
    if (run.plan.has(Plan.Option.FOLLOW_FAILURE_TESTS) && run.failures.canFail(frame)) {
      run.trace.testsOfAttempt.add(branch);
    }
    if (run.plan.has(Plan.Option.STEER)) {
      for (Frame caller = frame.caller; caller != null; caller = caller.caller) {
        guessedIn.add(caller.block());
      }
    }
    return branch.taken(truth);
  }

  /** Null unless the branch is in an inner loop, and one of its ways leaves that. */
  private @Nullable Pass passOf(Frame frame, Instruction.Branch branch) {
    Loop loop = frame.block().loop();
    Pass pass = loop == null ? null : passes.get(loop);
    ControlFlowGraph graph = frame.procedure.body().graph();
    return loop != null
            && pass != null
            && branch.successors().stream()
                .anyMatch(next -> !graph.flowsBefore(next, loop.header(), loop.exit()))
        ? pass
        : null;
  }

  private boolean decided(Frame frame, Instruction.Branch branch, Value condition, boolean truth) {
    if (run.plan.has(Plan.Option.STEER)
        && !condition.moves()
        && !comparesAmounts(frame)
        && reachesMark(frame, branch.yes()) != reachesMark(frame, branch.no())
        && !ledOn.contains(branch)
        && !guessedIn.contains(frame.block())) {
      if (!reachesMark(frame, branch.taken(truth))) {
        Span test = branch.span();
        String text = truth ? "!(" + test.text() + ")" : test.text();
        run.trace.inputs.putIfAbsent(
            text, Schedule.Input.assumedBranch(text, test.path(), test.line()));
        return !truth;
      }
      ledOn.add(branch);
    }
    run.trace.went(branch.span(), truth);
    run.trace.lastTest = condition.moves() ? branch.span() : run.trace.lastTest;
    return truth;
  }

  private static boolean comparesAmounts(Frame frame) {
    List<Instruction> block = frame.block().instructions();
    return block.size() > 1
        && block.get(block.size() - 2) instanceof Instruction.Assign test
        && test.value() instanceof Expression.Binary binary
        && frame.get(binary.right()).content() instanceof Number;
  }

  /** Whether the blocks only log, or do something else that no figure can depend on. */
  private boolean isIdle(Frame frame, List<Block> region) {
    Set<Local> assigned = new HashSet<>();
    Loop loop = frame.block().loop();
    for (Block block : region) {
      if (!Objects.equals(block.loop(), loop) || (loop != null && block.equals(loop.header()))) {
        return false;
      }
      for (Instruction one : block.instructions()) {
        boolean isIdle =
            one instanceof Instruction.Call call
                ? run.subject.tree().effects().roleOf(call) == OutsideCode.Role.QUIET
                    && !call.callee().name().equals("interrupt")
                    && call.callee().dispatch() == Callee.Dispatch.VIRTUAL
                : one instanceof Instruction.Definition definition
                    ? !definition.target().isNamed() && assigned.add(definition.target())
                    : one instanceof Instruction.Goto || one instanceof Instruction.Branch;
        if (!isIdle || run.subject.repetition().isMarked(one)) {
          return false;
        }
      }
    }
    return true;
  }

  /** How directly a way leads to the site, to another round, or at least not out. */
  private int promise(Frame frame, Instruction.Branch branch, boolean truth) {
    Block next = branch.taken(truth);
    ControlFlowGraph graph = frame.procedure.body().graph();
    Block barrier = barrierOf(frame);
    boolean paces =
        frame.procedure.body().blocks().stream()
            .filter(
                block ->
                    graph.flowsBefore(next, block, barrier)
                        && !graph.flowsBefore(branch.taken(!truth), block, barrier))
            .flatMap(block -> block.instructions().stream())
            .anyMatch(
                one ->
                    one.updates()
                        || (one instanceof Instruction.Call call
                            && call.callee().targets().isEmpty()
                            && run.subject.tree().effects().roleOf(call)
                                == OutsideCode.Role.WAITS));
    return (reachesMark(frame, next) ? 4 : 0) + (goesOn(frame, next) ? 2 : 0) + (paces ? 1 : 0);
  }

  boolean reachesMark(Frame frame, Block from) {
    ControlFlowGraph graph = frame.procedure.body().graph();
    for (Point mark : run.subject.repetition().marks()) {
      if (mark.procedure().equals(frame.procedure)
          && graph.reachesBefore(from, mark.block(), barrierOf(frame))) {
        return true;
      }
    }
    return false;
  }

  /** Whether the retry can go round from here or, in another frame, return to where it can. */
  boolean goesOn(Frame frame, Block from) {
    Block header = barrierOf(frame);
    ControlFlowGraph graph = frame.procedure.body().graph();
    Loop loop = run.subject.repetition().loop();
    return (header == null || loop == null)
        ? graph.returnsFrom(from)
        : graph.reachesBefore(from, header, loop.exit());
  }

  private @Nullable Block barrierOf(Frame frame) {
    Loop loop = run.subject.repetition().loop();
    return loop != null && frame.equals(run.root) ? loop.header() : null;
  }
}
