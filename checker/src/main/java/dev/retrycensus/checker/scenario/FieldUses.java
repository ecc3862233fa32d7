package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.effects.EffectAnalysis;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Search;
import dev.retrycensus.checker.source.Memoized;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Who changes a field, over the whole tree. Runs ask at every call, so each answer is kept. */
public final class FieldUses {
  private final Program program;
  private final EffectAnalysis effects;
  private final Memoized<Field, Search<Point>> writers;
  private final Memoized<Field, Writing> writing = new Memoized<>(this::writingOf);
  private final Memoized<Field, Boolean> settings = new Memoized<>(this::isOnlyGiven);
  private final Memoized<Field, Search<Point>> changers = new Memoized<>(this::findChangers);

  /** {@code methods} are the names of those that store to the field. */
  private record Writing(Set<String> methods, boolean isMutable, boolean isStepped) {}

  FieldUses(Program program, EffectAnalysis effects) {
    this.program = program;
    this.effects = effects;
    writers = new Memoized<>(program::writers);
  }

  /** Whether anything but a constructor may store to it. */
  boolean isMutable(Field field) {
    return !field.isFinal() && writing.of(field).isMutable();
  }

  /** Whether it is only given values from outside: by constructors, initializers and setters. */
  public boolean isSetting(Field field) {
    return field.isFinal() || settings.of(field);
  }

  /** Whether code counts it up or down. */
  public boolean isStepped(Field field) {
    return !field.isFinal() && writing.of(field).isStepped();
  }

  /** Whether a method of this name may store to it. */
  public boolean isWrittenBy(Field field, String method) {
    return !field.isFinal() && writing.of(field).methods().contains(method);
  }

  /** The reads after which code may change the collection, the array or the atomic in it. */
  public Search<Point> changers(Field field) {
    return changers.of(field);
  }

  /** None for a final field, and where they are too many to list. */
  List<Point> listedWriters(Field field) {
    return !field.isFinal() && writers.of(field) instanceof Search.Complete<Point> all
        ? all.found()
        : List.of();
  }

  private Writing writingOf(Field field) {
    List<Point> all = listedWriters(field);
    return new Writing(
        all.stream().map(writer -> writer.procedure().name()).collect(Collectors.toSet()),
        writers.of(field) instanceof Search.Stopped
            || !field.owner().annotations().isEmpty()
            || all.stream()
                .anyMatch(writer -> writer.procedure().kind() != Procedure.Kind.CONSTRUCTOR),
        all.stream().anyMatch(writer -> writer.instruction().updates()));
  }

  private boolean isOnlyGiven(Field field) {
    return writers.of(field) instanceof Search.Complete
        && listedWriters(field).stream()
            .allMatch(
                writer -> writer.procedure().isConstruction() || SharedState.isSetter(writer));
  }

  private Search<Point> findChangers(Field field) {
    return program
        .readers(field)
        .match(
            all ->
                Search.of(
                    all.stream()
                        .filter(reader -> !ReadOnlyUses.from(reader, program, effects))
                        .toList()),
            Search.Stopped::new);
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
