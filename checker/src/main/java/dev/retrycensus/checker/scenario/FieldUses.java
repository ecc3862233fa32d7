package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.EffectAnalysis;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Search;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who changes a field, over the whole tree. Runs ask at every call, so each answer is kept. */
public final class FieldUses {
  private final Program program;
  private final EffectAnalysis effects;
  private final Map<Field, Set<String>> writingMethods = new HashMap<>();
  private final Map<Field, Boolean> mutable = new HashMap<>();
  private final Map<Field, Search<Point>> changers = new HashMap<>();

  FieldUses(Program program, EffectAnalysis effects) {
    this.program = program;
    this.effects = effects;
  }

  /** Whether anything but a constructor may store to it. */
  boolean isMutable(Field field) {
    return mutable.computeIfAbsent(
        field,
        key ->
            !field.isFinal()
                && program
                    .writers(field)
                    .match(
                        all ->
                            !field.owner().annotations().isEmpty()
                                || all.stream()
                                    .anyMatch(
                                        writer ->
                                            writer.procedure().kind()
                                                != Procedure.Kind.CONSTRUCTOR),
                        cutoff -> true));
  }

  /** Whether it is only given values from outside: by constructors, initializers and setters. */
  public boolean isSetting(Field field) {
    return field.isFinal()
        || program
            .writers(field)
            .match(
                all ->
                    all.stream()
                        .allMatch(
                            writer ->
                                writer.procedure().isConstruction()
                                    || SharedState.isSetter(writer)),
                cutoff -> false);
  }

  /** Whether code counts it up or down. */
  public boolean isStepped(Field field) {
    return !field.isFinal()
        && program
            .writers(field)
            .match(
                all -> all.stream().anyMatch(writer -> writer.instruction().updates()),
                cutoff -> false);
  }

  /** Whether a method of this name may store to it. */
  public boolean isWrittenBy(Field field, String method) {
    return !field.isFinal()
        && writingMethods
            .computeIfAbsent(
                field,
                key ->
                    program
                        .writers(field)
                        .match(
                            all ->
                                all.stream()
                                    .map(writer -> writer.procedure().name())
                                    .collect(Collectors.toSet()),
                            cutoff -> Set.of()))
            .contains(method);
  }

  /** The reads after which code may change the collection, the array or the atomic in it. */
  public Search<Point> changers(Field field) {
    return changers.computeIfAbsent(
        field,
        key ->
            program
                .readers(field)
                .match(
                    all ->
                        Search.of(
                            all.stream()
                                .filter(reader -> !ReadOnlyUses.from(reader, program, effects))
                                .toList()),
                    Search.Stopped::new));
  }

  /** The stores of its initializer. */
  public static Stream<Point> initialStores(Field field) {
    return field.initializers().stream()
        .flatMap(initializer -> initializer.body().points().stream())
        .filter(
            point ->
                point.instruction() instanceof Instruction.StoreField store
                    && store.field().name().equals(field.name()));
  }

  /** Its initializer's stores, and the others unless those are too many to list. */
  Stream<Point> allStores(Field field) {
    return Stream.concat(
        initialStores(field), program.writers(field).match(List::stream, cutoff -> Stream.empty()));
  }
}
