package dev.retrycensus.checker.effects;

import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.FieldName;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.source.Memoized;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out {@link Effects} on demand, and once for each procedure. An answer depends on nothing
 * that was asked before. Not for several threads at once.
 */
public final class EffectAnalysis {
  /** The most procedures that the search from one goes through, nearest first. */
  public static final int MOST_PROCEDURES = 40;

  /** The same for the search for a wait alone, which few calls need. */
  public static final int MOST_FOR_A_WAIT = 250;

  private final Program program;
  private final OutsideCode outside;
  private final Memoized<Procedure, Effects> known =
      new Memoized<>(start -> new Walk().from(start, MOST_PROCEDURES, false));
  private final IdentityHashMap<Instruction.Call, OutsideCode.Role> roles = new IdentityHashMap<>();
  private final Map<Procedure, Boolean> waiting = new HashMap<>();
  private final Map<Loop, Boolean> retrying = new HashMap<>();

  public EffectAnalysis(Program program, OutsideCode outside) {
    this.program = program;
    this.outside = outside;
  }

  public Effects of(Procedure procedure) {
    return known.of(procedure);
  }

  /** False only if all that it can call has been read, and has no wait. */
  public boolean mayWait(Procedure procedure) {
    return waiting.computeIfAbsent(
        procedure,
        key -> {
          Effects effects =
              of(procedure).isComplete() || of(procedure).waits()
                  ? of(procedure)
                  : new Walk().from(procedure, MOST_FOR_A_WAIT, true);
          return effects.waits() || !effects.isComplete();
        });
  }

  public boolean readsClock(Instruction.Call call) {
    return outside.readsClock(call);
  }

  /** Whether it counts an atomic up or down. */
  public boolean steps(Instruction.Call call) {
    return outside.steps(call);
  }

  /** A call with source counts as work. */
  public OutsideCode.Role roleOf(Instruction.Call call) {
    OutsideCode.Role role = roles.get(call);
    if (role == null) {
      role = hasBody(call) ? OutsideCode.Role.WORKS : outside.roleOf(call);
      roles.put(call, role);
    }
    return role;
  }

  private static boolean hasBody(Instruction.Call call) {
    for (Procedure target : call.callee().targets()) {
      if (target.hasBody()) {
        return true;
      }
    }
    return false;
  }

  /** Whether the call may change a collection, an array or an atomic that it is handed. */
  public boolean mayChangeOperands(Instruction.Call call) {
    return hasBody(call) || !outside.onlyReads(call);
  }

  /** Searches backwards from the callee, for callers whose own effects are too many to list. */
  public boolean mayCall(List<Procedure> callers, Procedure callee) {
    List<Procedure> leading = new ArrayList<>(List.of(callee));
    for (int i = 0; i < leading.size(); i++) {
      Procedure next = leading.get(i);
      Search<Point> uses =
          next.kind() == Procedure.Kind.LAMBDA
              ? Search.of(next.creation().stream().toList())
              : program.callers(next);
      if (callers.contains(next)
          || i == MOST_PROCEDURES
          || !(uses instanceof Search.Complete<Point> all)) {
        return true;
      }
      all.found().stream()
          .map(Point::procedure)
          .distinct()
          .filter(one -> !leading.contains(one))
          .forEach(leading::add);
    }
    return false;
  }

  /** Whether the loop catches a failure of its own work, and so is a retry. */
  public boolean isRetry(Loop loop, Body body) {
    return retrying.computeIfAbsent(
        loop,
        key ->
            body.points().stream()
                .anyMatch(
                    point ->
                        loop.contains(point.block())
                            && point.block().handlers().stream()
                                .anyMatch(
                                    handler ->
                                        handler.takesFailures()
                                            && loop.contains(handler.block())
                                            && body.graph().flowsTo(handler.block(), loop.header()))
                            && point.instruction() instanceof Instruction.Call call
                            && roleOf(call).canFail()));
  }

  /** A breadth-first search of the call graph. */
  private final class Walk {
    private final Map<Procedure, Boolean> seen = new LinkedHashMap<>();
    private final Deque<Procedure> pending = new ArrayDeque<>();
    private final Map<String, List<FieldName>> stores = new HashMap<>();
    private final Map<String, List<FieldName>> loads = new HashMap<>();
    private boolean waits;
    private boolean callsBack;
    private boolean throwsOwn;
    private boolean works;
    private boolean compares;
    private boolean readsClock;
    private boolean steps;
    private boolean retries;
    private @Nullable Cutoff cutoff;

    /**
     * How many more procedures it would read. Below zero, to resolve another call would only parse
     * in vain.
     */
    private int room;

    /** With {@code onlyForAWait}, it ends as soon as a wait cannot be ruled out. */
    Effects from(Procedure start, int most, boolean onlyForAWait) {
      room = most;
      visit(start, false);
      for (int read = 0; !pending.isEmpty() && read < most; read++) {
        if (onlyForAWait && (waits || room < 0 || cutoff != null)) {
          break;
        }
        Procedure next = pending.remove();
        boolean inRetry = seen.getOrDefault(next, false);
        next.body().points().forEach(point -> read(point, inRetry));
      }
      if (room < 0) {
        cutoff = Cutoff.at(start.span(), start.name() + " leads to more than " + most + " methods");
      }
      return new Effects(
          waits,
          callsBack,
          throwsOwn,
          works,
          retries,
          readsClock,
          steps,
          compares,
          seen.keySet(),
          stores,
          loads,
          cutoff);
    }

    /** One that was first met within a retry is read again if it is also called outside one. */
    private void visit(Procedure procedure, boolean inRetry) {
      Boolean before = seen.get(procedure);
      if (before == null || (before && !inRetry)) {
        seen.put(procedure, inRetry);
        pending.add(procedure);
        room--;
      }
    }

    private void read(Point point, boolean inRetry) {
      Instruction instruction = point.instruction();
      if (instruction instanceof Instruction.StoreField store) {
        steps |= store.updates();
        stores.computeIfAbsent(store.field().name(), name -> new ArrayList<>(1)).add(store.field());
      } else if (instruction instanceof Instruction.LoadField load) {
        loads.computeIfAbsent(load.field().name(), name -> new ArrayList<>(1)).add(load.field());
      } else if (instruction instanceof Instruction.Assign assign
          && assign.value() instanceof Expression.Binary test) {
        compares |=
            test.operator().orders() || (test.operator().equates() && !testsForNull(point, test));
      } else if (instruction instanceof Instruction.Throw thrown) {
        throwsOwn |= !thrown.passesOn();
      } else if (instruction instanceof Instruction.Assign assign
          && assign.value() instanceof Expression.Lambda lambda) {
        visit(lambda.procedure(), inRetry);
      } else {
        Instruction.Call call = Instruction.callIn(instruction).orElse(null);
        if (call != null && (room >= 0 || outside.isNamedAsWait(call))) {
          call(call, inRetry || isInRetry(point));
        } else if (call != null) {
          works = true;
        }
      }
    }

    private void call(Instruction.Call call, boolean inRetry) {
      Callee callee = call.callee();
      if (callee.dispatch() == Callee.Dispatch.NEW) {
        // The initializers of a new object touch nothing that was there before.
        callee.targets().forEach(constructor -> visit(constructor, inRetry));
        return;
      }
      List<Procedure> bodies =
          callee
              .implementations()
              .match(
                  found -> found,
                  stopped -> {
                    cutoff = cutoff == null ? stopped : cutoff;
                    return callee.targets();
                  });
      bodies.stream()
          .filter(one -> one.kind() != Procedure.Kind.INITIALIZER)
          .forEach(one -> visit(one, inRetry));
      callsBack |=
          callee.targets().stream().anyMatch(one -> !one.hasBody() && one.owner().isFunctional());
      if (bodies.isEmpty()) {
        OutsideCode.Role role = roleOf(call);
        readsClock |= outside.readsClock(call);
        steps |= outside.steps(call);
        waits |= role == OutsideCode.Role.WAITS && !inRetry;
        callsBack |= role == OutsideCode.Role.CALLS_BACK;
        throwsOwn |= role == OutsideCode.Role.ASSERTS || outside.endsProcess(call);
        works |= role.canFail();
        retries |= role == OutsideCode.Role.WAITS && inRetry;
      }
    }

    private static boolean testsForNull(Point point, Expression.Binary test) {
      return point.block().instructions().stream()
          .anyMatch(
              one ->
                  one instanceof Instruction.Assign constant
                      && test.operands().contains(constant.target())
                      && constant.value().equals(new Expression.Const(Nothing.NULL)));
    }

    private boolean isInRetry(Point point) {
      for (Loop loop = point.block().loop(); loop != null; loop = loop.outer()) {
        if (isRetry(loop, point.procedure().body())) {
          return true;
        }
      }
      return false;
    }
  }
}
