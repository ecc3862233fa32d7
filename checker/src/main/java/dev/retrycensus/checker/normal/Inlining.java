package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.effects.FakeTime;
import dev.retrycensus.checker.effects.OutsideCode;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.words.TypeNames;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which calls of the tree bear on the retry, so that a graph has their steps. */
final class Inlining {
  /** With more, only the implementations that a run entered are inlined. */
  static final int MOST_IMPLEMENTATIONS = 8;

  /** A method that leads to more is no mere question about the state of things. */
  private static final int MOST_IN_A_QUESTION = 6;

  /** In procedures, with all that it calls. */
  private static final int MOST_IN_A_SMALL_HELPER = 3;

  /** The files that may call a method which is only there for one retry. */
  private static final int MOST_USERS = 2;

  private final GraphBuilder out;

  Inlining(GraphBuilder out) {
    this.out = out;
  }

  /**
   * None unless the call is to be inlined. Every override counts, whether or not a run came by it.
   */
  List<Procedure> calleesOf(Instruction.Call call) {
    Needs needs = out.needs;
    Set<Procedure> entered = needs.footprint.enteredFrom(call);
    boolean hasSource = !call.callee().targets().isEmpty();
    if (!hasSource) {
      return call.arguments().stream().anyMatch(out.at.functions::containsKey)
              || out.needs.tree.effects().roleOf(call) != OutsideCode.Role.CALLS_BACK
          ? List.of()
          : ordered(entered);
    }
    if (entered.isEmpty() && !mayMatter(call)) {
      return List.of();
    }
    List<Procedure> all = implementationsOf(call, needs.tree);
    // Of an interface, the runs have found the implementations that get here.
    boolean isSettled =
        !entered.isEmpty()
            && (call.callee().targets().size() > 1 || !call.callee().targets().get(0).hasBody());
    Set<Procedure> options = new LinkedHashSet<>(entered);
    all.stream()
        .filter(one -> needs.leadsToSite(one) || (all.size() <= MOST_IMPLEMENTATIONS && !isSettled))
        .forEach(options::add);
    if (call.callee().dispatch() == Callee.Dispatch.NEW) {
      options.addAll(entered.isEmpty() ? call.callee().targets() : List.of());
    }
    return options.stream().anyMatch(one -> isWorthInlining(one, call))
        ? ordered(options)
        : List.of();
  }

  /** Of a clock or a sleeper, only the real one. */
  static List<Procedure> implementationsOf(Instruction.Call call, Tree tree) {
    List<Procedure> all =
        call.callee().implementations().match(found -> found, cutoff -> List.of());
    List<Procedure> real =
        all.size() < 2 || all.size() > MOST_IMPLEMENTATIONS
            ? List.of()
            : all.stream().filter(one -> FakeTime.isReal(one, tree.effects()::of)).toList();
    return real.isEmpty() || !call.arguments().isEmpty()
        ? FakeTime.leftOutOf(all, tree.effects()::of)
        : real.subList(0, 1);
  }

  /** False for a call whose effects are not worth working out. */
  private boolean mayMatter(Instruction.Call call) {
    Needs needs = out.needs;
    return out.mayGoRound()
        || isDemanded(call)
        || needs.isMarked(call)
        || carriesSite(call)
        || call.callee().targets().stream().anyMatch(needs::leadsToSite)
        || (out.isInRound()
            && needs.slice.fields().stream()
                .anyMatch(field -> needs.tree.fields().isWrittenBy(field, call.callee().name())));
  }

  boolean isWorthInlining(Procedure callee, Instruction.Call call) {
    Needs needs = out.needs;
    if (!callee.hasBody()) {
      return false;
    }
    if (needs.leadsToSite(callee)
        || needs.footprint.enteredFrom(call).contains(callee)
        || out.at.running(callee).filter(own -> own.caller == null).isPresent()) {
      return true;
    }
    if (callee.kind() == Procedure.Kind.INITIALIZER) {
      return needs.slice.fields().stream().anyMatch(field -> callee.mayMention(field.name()));
    }
    if (needs.footprint.isOperation(call)
        || (!isDemanded(call) && !carriesSite(call) && !out.isInRound())) {
      return false;
    }
    Effects effects = needs.effectsOf(callee);
    boolean isSmall = effects.isComplete() && !effects.retries();
    if (isDemanded(call)) {
      boolean isAmount = TypeNames.isAmount(callee.resultType());
      boolean judges =
          TypeNames.isBoolean(callee.resultType())
              && call.arguments().stream().anyMatch(this::isFailureOrCount);
      boolean onlyAnswers =
          effects.procedures().size() <= MOST_IN_A_QUESTION
              && effects.stores().isEmpty()
              && (!effects.works() || TypeNames.isBoolean(callee.resultType()));
      if ((isSmall
              && (onlyAnswers
                  || callee.kind() == Procedure.Kind.LAMBDA
                  || callee.resultType().startsWith("Optional")))
          || (!effects.retries() && (isAmount || judges))) {
        return true;
      }
    }
    return isSmall
        && ((carriesSite(call) && (effects.waits() || !servesOthers(callee)))
            || (out.isInRound()
                && needs.received.isEmpty()
                && (paces(callee)
                    || (effects.throwsOwn() && effects.compares() && !effects.works()))));
  }

  /** A function stays with the code whose variables it sees, and a small helper with its caller. */
  boolean isPiece(Procedure callee) {
    return callee.kind() == Procedure.Kind.METHOD
        && (out.needs.leadsToSite(callee)
            || out.needs.effectsOf(callee).procedures().size() > MOST_IN_A_SMALL_HELPER);
  }

  /** Whether it waits, or changes what the slice reads. */
  private boolean paces(Procedure callee) {
    Effects effects = out.needs.effectsOf(callee);
    return effects.waits()
        || Stream.concat(out.needs.slice.fields().stream(), out.needs.pinned.stream())
            .anyMatch(
                field ->
                    (!field.isFinal() && effects.writes(field))
                        || (field.type().startsWith("Atomic") && effects.reads(field)));
  }

  /** A timer or a queue holds the times of other code too, so a delay is only followed up to it. */
  private boolean servesOthers(Procedure callee) {
    return !callee.isPrivate()
        && !TypeNames.isException(callee.owner().name())
        && !TypeNames.isAmount(callee.resultType())
        && out.needs
            .tree
            .program()
            .callers(callee)
            .match(
                all -> all.stream().map(use -> use.span().path()).distinct().count() > MOST_USERS,
                cutoff -> true);
  }

  private boolean isFailureOrCount(Local argument) {
    Slot place = out.at.places.get(argument);
    return out.at.thrownTypes.containsKey(argument)
        || place == null
        || TypeNames.isException(place.type)
        || TypeNames.isAmount(place.type)
        || place.origin == null;
  }

  boolean isDemanded(Instruction.Call call) {
    return out.needs.slice.has(new Dependency.Result(call));
  }

  boolean carriesSite(Instruction.Call call) {
    return !out.needs.waitsForSite
        && call.arguments().stream().anyMatch(out.needs.carriers::contains);
  }

  private static List<Procedure> ordered(Set<Procedure> procedures) {
    return procedures.stream()
        .filter(Procedure::hasBody)
        .sorted(
            Comparator.comparing((Procedure one) -> one.span().path())
                .thenComparing(one -> one.span().line()))
        .toList();
  }
}
