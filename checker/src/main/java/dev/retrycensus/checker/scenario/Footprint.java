package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the runs of one repetition went through: their slice, the calls that they entered, and the
 * values that they read.
 */
public final class Footprint {
  private final Site site;
  private final Repetition repetition;
  private final Slice slice;
  private final Map<Local, Set<Procedure>> entered = new HashMap<>();
  private final Reads reads = new Reads();
  private final Set<List<String>> endings = new HashSet<>();
  private final Set<Type> caught = new HashSet<>();
  private final Set<Local> operations = new HashSet<>();

  Footprint(Site site, Repetition repetition, Slice slice, List<Trace> traces) {
    this.site = site;
    this.repetition = repetition;
    this.slice = slice;
    for (Trace trace : traces) {
      trace.callees.forEach(
          (call, callees) ->
              entered.computeIfAbsent(call, key -> new LinkedHashSet<>()).addAll(callees));
      reads.addAll(trace.reads);
      if (trace.end == Trace.End.STOPPED && trace.roundCount() > 1) {
        endings.addAll(endingsOf(trace, repetition));
      }
      trace.rounds.stream()
          .limit(1)
          .flatMap(round -> Stream.ofNullable(round.failure))
          .flatMap(failure -> failure.handlers().stream())
          .forEach(handler -> caught.addAll(handler.types()));
      if (!trace.rounds.isEmpty() && repetition.kind() != Repetition.Kind.UNSEEN) {
        new Attempts(trace).operations().forEach(call -> operations.add(call.call().target()));
      }
    }
  }

  /** For a repetition that no run came through. */
  static Footprint without(Site site, Repetition repetition) {
    return new Footprint(site, repetition, new Slice(Slice.Reach.NEAR), List.of());
  }

  /** One for each way in which the site is repeated, where no run can be made. */
  public static List<Footprint> withoutRuns(Tree tree, Site site) {
    return Repetitions.of(tree, site, use -> true).stream().map(one -> without(site, one)).toList();
  }

  /** Of the site's own procedure, with nothing that repeats it. */
  public static Footprint alone(Site site) {
    return without(site, Repetitions.unseen(site.point()));
  }

  public Site site() {
    return site;
  }

  public Repetition repetition() {
    return repetition;
  }

  /** A copy, for those who follow more than the figures need. */
  public Slice slice() {
    return slice.copy();
  }

  /** The procedures that a round went into from this call; the functions that it ran count. */
  public Set<Procedure> enteredFrom(Instruction.Call call) {
    return entered.getOrDefault(call.target(), Set.of());
  }

  /**
   * The lineage of each exception with which the retry gives up, or no name where it throws none.
   */
  public Set<List<String>> endings() {
    return endings;
  }

  /** The types of the catch clauses around its attempt. */
  public Set<Type> caught() {
    return caught;
  }

  /** Whether the call is the attempt. */
  public boolean isOperation(Instruction.Call call) {
    return operations.contains(call.target());
  }

  /**
   * The values that a field or a local starts with. Empty unless the runs read it, and knew them
   * all.
   */
  public Set<Value> firstValues(Object source) {
    return reads.open.contains(source) ? Set.of() : knownValues(source);
  }

  /** Those that some run knew. */
  public Set<Value> knownValues(Object source) {
    return reads.steady.getOrDefault(source, Set.of());
  }

  /** As {@link #firstValues}, if no round changes them. */
  public Set<Value> steadyValues(Object source) {
    return reads.moving.contains(source) ? Set.of() : firstValues(source);
  }

  /**
   * Of a procedure that has a hand in the retry. {@code calls} are those of it that lead to the
   * site.
   */
  public Footprint beside(Procedure procedure, Set<Point> calls) {
    return without(site, new Repetition(Repetition.Kind.UNSEEN, procedure, null, calls));
  }

  /**
   * A run ends with its loop, and what follows that may throw the last failure or one of its own.
   */
  private static List<List<String>> endingsOf(Trace trace, Repetition repetition) {
    Block after = trace.afterLoop;
    if (trace.escaped != null || after == null) {
      return List.of(trace.escaped == null ? List.of() : trace.escaped.lineage());
    }
    Body body = repetition.root().body();
    List<List<String>> endings =
        new ArrayList<>(body.graph().returnsFrom(after) ? List.of(List.of()) : List.of());
    for (Block block : body.blocks()) {
      if (block.end() instanceof Instruction.Throw thrown
          && !thrown.passesOn()
          && body.graph().flowsTo(after, block)) {
        List<Type> made =
            Origins.ofSame(repetition.root(), thrown.value()).calls().stream()
                .map(call -> ((Instruction.Call) call.instruction()).callee())
                .filter(callee -> callee.dispatch() == Callee.Dispatch.NEW)
                .flatMap(callee -> callee.type().stream())
                .toList();
        Stream<Type> last =
            Stream.ofNullable(trace.rounds.get(0).failure)
                .flatMap(
                    failure ->
                        failure.handlers().stream().filter(Block.Handler::takesFailures).limit(1))
                .flatMap(handler -> handler.types().stream());
        (made.isEmpty() ? last : made.stream()).map(Type::lineage).forEach(endings::add);
      }
    }
    return endings;
  }
}
