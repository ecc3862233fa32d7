package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.scenario.CallPath;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which values the tree gives to what a graph reads. They are those that the runs found or,
 * where the runs did not know, {@link Sources}.
 */
final class Inputs {
  private final Needs needs;
  private final CallPath path;
  private final Trail trail;
  private final Map<Slot, Optional<Shape>> known = new HashMap<>();

  /** The slots that the graph stores to. */
  private final Set<Slot> stored = new HashSet<>();

  /**
   * Those that something reads other than a test which neither counts nor asks how the attempt
   * went.
   */
  private final Set<Slot> ofRetry = new HashSet<>();

  Inputs(Graph graph, Needs needs, CallPath path, Trail trail) {
    this.path = path;
    this.needs = needs;
    this.trail = trail;
    for (Step step : graph.steps()) {
      if (step.target != null) {
        stored.add(step.target);
      }
      if (step.kind != Step.Kind.TEST || step.concern != Step.Concern.OTHER) {
        ofRetry.addAll(step.reads());
      }
    }
  }

  /** What can take the place of a slot that the graph does not change; null if nothing can. */
  @Nullable Shape inPlaceOf(Slot slot) {
    // A flag stays a test, whatever it is now.
    boolean varies =
        stored.contains(slot)
            || (slot.origin instanceof Slot.OfLocal own
                && own.local().isNamed()
                && needs.footprint.repetition().loop() == null)
            || TypeNames.isBoolean(slot.type.replace("Atomic", ""));
    return varies ? null : valueOf(slot).orElse(null);
  }

  /** For a slot that stays: the values that it starts with. */
  String startOf(Slot slot) {
    return valueOf(slot)
        .map(
            value -> {
              trail.add(value);
              return "(" + value.key() + ")";
            })
        .orElse("");
  }

  private Optional<Shape> valueOf(Slot slot) {
    return known.computeIfAbsent(slot, key -> Optional.ofNullable(find(slot)));
  }

  private @Nullable Shape find(Slot slot) {
    Field field = slot.origin instanceof Slot.OfField own ? own.field() : null;
    Slot.OfLocal local = slot.origin instanceof Slot.OfLocal own ? own : null;
    Object source = field != null ? field : local != null ? local.local() : null;
    if (source == null) {
      return null;
    }
    boolean isValue =
        slot.type.isEmpty()
            || (StandIns.knows(slot.type) && !slot.type.equals("AtomicReference"))
            || TypeNames.holdsSetting(slot.type)
            || JdkMethods.isParser(slot.type)
            || slot.type.endsWith("[]")
            || slot.type.endsWith("Unit")
            || (field != null && needs.tree.program().settings().option(field).isPresent());
    Set<Value> values =
        stored.contains(slot)
            ? needs.footprint.firstValues(source)
            : needs.footprint.steadyValues(source);
    if (!values.isEmpty() && (ofRetry.contains(slot) || field != null)) {
      List<Span> code = new ArrayList<>(field == null ? List.of() : List.of(field.span()));
      values.forEach(value -> trail.add(value, code));
      return Shapes.converted(
              Shapes.oneOf(values.stream().map(value -> Shape.constant(value.content())).toList()),
              slot.type)
          .from(code);
    }
    if (!isValue
        || !(ofRetry.contains(slot) || (field != null && field.isStatic() && field.isFinal()))) {
      return null;
    }

    // The stores of other code into a count have graphs of their own.
    Sources.Found found =
        field != null
            ? Sources.ofField(needs.tree, path, field, stored.contains(slot))
            : Sources.ofLocal(
                needs.tree, path, Objects.requireNonNull(local).procedure(), local.local());
    found.settings().forEach(trail::add);
    // Where the sources are too many, the runs have at least gone the ways that lead here.
    boolean isState = field != null && !field.isFinal() && !needs.leadsToSite(field.owner());
    return found.isComplete()
        ? found.value()
        : Shapes.oneOf(
            Stream.concat(
                    Stream.of(isState ? Sources.STATE : found.value()),
                    needs.footprint.knownValues(source).stream()
                        .map(value -> Shape.constant(value.content())))
                .toList());
  }
}
