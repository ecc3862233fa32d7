package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.effects.Slice;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.scenario.Footprint;
import dev.retrycensus.checker.scenario.Repetition;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.words.TypeNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What the graph of one procedure has been found to need. It starts as the slice of the runs, and
 * the graph is built again for as long as it grows.
 */
final class Needs {
  final Tree tree;
  final Footprint footprint;
  final Slice slice;

  /**
   * The locals, fields and results of procedures that may hold something made of the site's value.
   */
  final Set<Object> carriers = new LinkedHashSet<>();

  /** Of those, the locals that only pass on what a field holds. */
  final Set<Local> relays = new HashSet<>();

  /** The fields and the results by which the value came here from other code. */
  final Set<Object> received;

  /** The fields whose stores count, whoever reads them. */
  final Set<Field> pinned = new HashSet<>();

  /** The fields that the code counts up or down, whether or not the graph reads them. */
  final Set<Field> stepped = new LinkedHashSet<>();

  /** The calls that were not followed, by the code that a shape names them with. */
  final Map<Span, Instruction.Call> openCalls = new HashMap<>();

  /** The procedures that the graph has. */
  final Set<Procedure> inlined = new LinkedHashSet<>();

  /**
   * Whether a wait in the graph is for the site's value, so that it is no matter what else gets
   * that.
   */
  boolean waitsForSite;

  /** Whether the graph is too large with all its procedures inlined. */
  boolean isInPieces;

  private final Map<Object, Slot> shared = new HashMap<>();

  Needs(Tree tree, Footprint footprint, Set<Object> received) {
    this.tree = tree;
    this.footprint = footprint;
    this.received = Set.copyOf(received);
    slice = footprint.slice();
  }

  /** It changes whenever a graph would come out otherwise. */
  int size() {
    return slice.size() + carriers.size() + relays.size() + pinned.size() + (waitsForSite ? 1 : 0);
  }

  boolean leadsToSite(Procedure procedure) {
    return footprint.repetition().passes(procedure);
  }

  /** Whether a procedure of the class is on the way to the site. */
  boolean leadsToSite(Type type) {
    Repetition repetition = footprint.repetition();
    for (Point mark : repetition.marks()) {
      if (mark.procedure().owner().isA(type) && inlined.contains(mark.procedure())) {
        return true;
      }
    }
    return repetition.root().owner().isA(type) && inlined.contains(repetition.root());
  }

  boolean isMarked(Instruction instruction) {
    return footprint.repetition().isMarked(instruction);
  }

  Effects effectsOf(Procedure procedure) {
    return tree.effects().of(procedure);
  }

  Slot slotOf(Field field) {
    return shared.computeIfAbsent(
        field, key -> new Slot(Slot.Kind.SHARED, field.type(), new Slot.OfField(field)));
  }

  Slot property(String name) {
    return shared.computeIfAbsent(
        name, key -> new Slot(Slot.Kind.SHARED, "", new Slot.Named(name)));
  }

  /** Follows what the steps that are left after pruning read. */
  void addReadsOf(Graph graph) {
    for (Step step : graph.steps()) {
      for (Slot slot : step.reads()) {
        if (slot.origin instanceof Slot.OfField own
            && TypeNames.isAmount(slot.type)
            && (step.kind != Step.Kind.TEST || step.concern == Step.Concern.COUNT)) {
          slice.add(new Dependency.Content(own.field()));
        }
      }
      step.shape.sources().stream()
          .map(openCalls::get)
          .filter(Objects::nonNull)
          .forEach(call -> slice.add(new Dependency.Result(call)));
    }
  }
}
