package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.ControlFlowGraph;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.machine.Container;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.words.TypeNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes a run through code that only sets the retry up. It heads for the frame's goal, and never
 * guesses: what depends on an open test is unknown afterwards.
 */
final class Setup {
  /** The most rounds of a loop other than the retry's own. */
  static final int MOST_ROUNDS = 2_000;

  private static final int MOST_ITEMS = 8;

  private final Run run;

  /** The code that makes an object has come to the retry itself. */
  static final class RetryBegins extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RetryBegins() {
      super(null, null, false, false);
    }
  }

  Setup(Run run) {
    this.run = run;
  }

  @Nullable Block arrive(Frame frame, Block block) {
    Point goal = frame.goal;
    ControlFlowGraph graph = frame.procedure.body().graph();
    Loop loop = block.loop();
    if (loop != null && loop.header().equals(block)) {
      int passes = frame.passes.merge(block, 1, Integer::sum);
      if (goal != null && loop.contains(goal.block())) {
        if (passes > 1 && run.trace.firstPass == 0) {
          throw new Trace.Stop(Trace.End.DEAD_END);
        }
        forgetRounds(frame, loop);
      } else if (passes > MOST_ROUNDS) {
        return leave(frame, loop, tooLong(loop));
      }
    }
    if (goal == null
        || graph.flowsTo(block, goal.block())
        || block.instructions().stream().anyMatch(one -> run.calls.isFirstAttempt(frame, one))) {
      return block;
    }
    for (Block.Handler handler : block.handlers()) {
      if (!handler.isFinally() && graph.flowsTo(handler.block(), goal.block())) {
        frame.catches(Failures.caughtAs(handler.types().get(0)));
        return handler.block();
      }
    }
    if (!graph.reaches(block, goal.block())) {
      throw new Trace.Stop(Trace.End.DEAD_END);
    }
    return block;
  }

  @Nullable Block branch(Frame frame, Instruction.Branch branch, Value condition) {
    ControlFlowGraph graph = frame.procedure.body().graph();
    Block goal = frame.goal == null ? null : frame.goal.block();
    Predicate<Block> leadsOn =
        next ->
            goal == null
                ? graph.returnsFrom(next)
                : graph.reachesBefore(next, goal, headerAround(frame.block(), goal));
    if (condition.content() instanceof Boolean truth) {
      boolean steers =
          goal != null
              && run.plan.has(Plan.Option.STEER)
              && !leadsOn.test(branch.taken(truth))
              && leadsOn.test(branch.taken(!truth));
      return branch.taken(truth != steers);
    }
    if (leadsOn.test(branch.yes()) != leadsOn.test(branch.no())) {
      return branch.taken(leadsOn.test(branch.yes()));
    }
    if (!leadsOn.test(branch.yes())) {
      return branch.no();
    }
    ControlFlowGraph.Fork fork = graph.forkAt(frame.block(), goal);
    List<Block> region = fork.region().stream().filter(leadsOn).toList();
    boolean isOpenForGood =
        !condition.gaps().isEmpty()
            && condition.gaps().stream().allMatch(gap -> gap == Gap.Plain.STATE);
    Search<Boolean> way =
        (isOpenForGood && goal != null && onlySetsAmount(region))
            ? run.entries.pick(
                branch,
                List.of(true, false),
                truth -> (truth ? "if " : "unless ") + branch.span().text())
            : Search.of(List.of());
    Optional<Block> next =
        way.match(
            picked -> picked.stream().findFirst().map(branch::taken), cutoff -> Optional.empty());
    if (next.isPresent()) {
      return next.get();
    }
    blur(frame, region, condition);
    return fork.join();
  }

  /**
   * {@code if (urgent) delay = 0;} gives two cases, where no value that the tree lacks decides it.
   */
  private boolean onlySetsAmount(List<Block> region) {
    return region.stream()
            .flatMap(block -> block.instructions().stream())
            .anyMatch(
                one ->
                    one instanceof Instruction.StoreField store
                        && !store.updates()
                        && store
                            .field()
                            .field()
                            .filter(
                                field ->
                                    TypeNames.isAmount(field.type())
                                        && run.subject.slice().fields().contains(field))
                            .isPresent())
        && region.size() <= 2;
  }

  static Value tooLong(Loop loop) {
    return Value.unknown(
        new Gap.Stopped(
            Cutoff.at(loop.span(), "a loop goes round more than " + MOST_ROUNDS + " times")));
  }

  /** Leaves a loop whose end cannot be told. */
  @Nullable Block leave(Frame frame, Loop loop, Value because) {
    List<Block> blocks = frame.procedure.body().blocks().stream().filter(loop::contains).toList();
    blur(frame, blocks, because);
    frame.passes.remove(loop.header());
    boolean returns =
        blocks.stream()
            .anyMatch(
                block ->
                    block.end() instanceof Instruction.Return result && result.value() != null);
    return returns && frame.goal == null && !frame.equals(run.root) ? null : loop.exit();
  }

  /** Makes unknown all that the blocks may change, for the reasons that {@code because} is. */
  void blur(Frame frame, List<Block> blocks, Value because) {
    Map<Local, Value> held = new HashMap<>();
    frame.result = because.obscured();
    for (Block block : blocks) {
      run.subject.budget().spend(block.instructions().size());
      for (Instruction instruction : block.instructions()) {
        blur(frame, instruction, held, because);
      }
    }
  }

  /** {@code held} has what the temporaries in the blocks would have copied. */
  private void blur(Frame frame, Instruction instruction, Map<Local, Value> held, Value because) {
    Function<Local, Value> valueOf = local -> held.getOrDefault(local, frame.get(local));
    if (instruction instanceof Instruction.StoreField store
        && run.subject.slice().hasFieldNamed(store.field().name())) {
      run.heap.spoil(
          field ->
              field.name().equals(store.field().name())
                  && store.field().field().map(field::equals).orElse(true),
          because);
    } else if (instruction instanceof Instruction.StoreIndex store
        && valueOf.apply(store.array()).content() instanceof Container array) {
      array.spoil(because.obscured());
    } else if (instruction instanceof Instruction.StoreIndex store) {
      run.heap.spoil(containersRead(frame, List.of(store.array()))::contains, because);
    } else if (instruction instanceof Instruction.Call call) {
      List<Value> operands = call.operands().stream().map(valueOf).toList();
      if (run.subject.tree().effects().mayChangeOperands(call)) {
        operands.forEach(operand -> run.opaque.mayChange(operand, because));
        Set<Field> handed = containersRead(frame, call.operands());
        if (!handed.isEmpty()) {
          run.heap.spoil(handed::contains, because);
        }
      }
      run.skipped.blur(call, operands, because);
    } else if (instruction instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Copy copy
        && !assign.target().isNamed()) {
      held.put(assign.target(), valueOf.apply(copy.source()));
    } else if (instruction instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Lambda lambda) {
      run.skipped.blur(lambda.procedure(), because);
    }
    if (instruction instanceof Instruction.Definition definition) {
      frame.set(definition.target(), because.obscured().like(frame.get(definition.target())));
    }
  }

  /**
   * The fields of the slice whose collections, arrays or atomics these temporaries are loaded with.
   */
  private Set<Field> containersRead(Frame frame, List<Local> temporaries) {
    Set<Field> containers = run.subject.slice().containers();
    Set<Field> read = new HashSet<>();
    for (Point point : containers.isEmpty() ? List.<Point>of() : frame.procedure.body().points()) {
      if (point.instruction() instanceof Instruction.LoadField load
          && temporaries.contains(load.target())) {
        load.field().field().filter(containers::contains).ifPresent(read::add);
      }
    }
    return read;
  }

  /** The goal may be come to in any round of a loop around it, so what the loop steps is open. */
  private void forgetRounds(Frame frame, Loop loop) {
    Loop own = frame.equals(run.root) ? run.subject.repetition().loop() : null;
    Set<Local> stepped = new HashSet<>();
    Set<Local> ofRetry = new HashSet<>();
    for (Point point : frame.procedure.body().points()) {
      if (loop.contains(point.block())
          && point.instruction() instanceof Instruction.Assign assign
          && assign.updates()) {
        (own != null && own.contains(point.block()) ? ofRetry : stepped).add(assign.target());
      }
    }
    stepped.removeAll(ofRetry);
    Value any =
        Value.unknown(
            new Gap.Stopped(Cutoff.at(loop.span(), "it differs in each round of a loop")));
    stepped.forEach(local -> frame.set(local, any.obscured()));
    if (loop.walksItems()
        && loop.header().instructions().get(0) instanceof Instruction.Call ask
        && ask.receiver() != null) {
      frame.set(ask.receiver(), anyItemOf(loop, Machine.contentOf(frame.get(ask.receiver())), any));
    }
  }

  /** Each of a few items is a case. */
  private Value anyItemOf(Loop loop, Value iterator, Value any) {
    List<Value> items = iterator.content() instanceof Container known ? known.values() : List.of();
    if (items.isEmpty()
        || items.size() > MOST_ITEMS
        || items.stream().anyMatch(item -> item.content() instanceof String)) {
      return run.constructions.mayFollow(iterator) ? iterator : any.obscured();
    }
    return run.entries
        .pick(
            loop,
            items,
            item -> "with item " + (items.indexOf(item) + 1) + " in " + loop.span().symbol())
        .match(StandIns::iteratorOver, cutoff -> any.obscured());
  }

  /** A way that has to go round the loop again first does not lead to the goal in this round. */
  private static @Nullable Block headerAround(Block block, Block goal) {
    for (Loop loop = block.loop(); loop != null; loop = loop.outer()) {
      if (loop.contains(goal)) {
        return loop.header();
      }
    }
    return null;
  }
}
