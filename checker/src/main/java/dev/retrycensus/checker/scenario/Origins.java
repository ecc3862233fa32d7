package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What some locals are made from within one method, through the lambdas and local classes in it.
 *
 * @param host the method, constructor or initializer
 * @param parameters positions among the host's
 * @param fields those that are read, of the host's own object or static
 * @param calls those whose results go into it
 */
public record Origins(
    Procedure host, Set<Integer> parameters, Set<Field> fields, Set<Point> calls) {

  public static Origins of(
      Procedure procedure, Collection<Local> locals, Predicate<Point> isFollowed) {
    Origins origins = none(procedure);
    origins.add(procedure, locals, isFollowed);
    return origins;
  }

  /** Only the variables that hold the very value. */
  static Origins ofSame(Procedure procedure, Local local) {
    return of(
        procedure,
        List.of(local),
        step -> step.instruction() instanceof Instruction.Definition own && Flows.copies(own));
  }

  static Origins none(Procedure procedure) {
    Procedure host = procedure;
    while (host.creation().isPresent()) {
      host = host.creation().get().procedure();
    }
    return new Origins(host, new TreeSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
  }

  /** The other has the same host. */
  void addAll(Origins other) {
    parameters.addAll(other.parameters);
    fields.addAll(other.fields);
    calls.addAll(other.calls);
  }

  /** Whether the host is given it, as an argument or with its object. */
  boolean isGiven() {
    return !parameters.isEmpty() || fields.stream().anyMatch(field -> !field.isStatic());
  }

  private void add(Procedure procedure, Collection<Local> locals, Predicate<Point> isFollowed) {
    Body body = procedure.body();
    for (Local source : body.sourcesOf(locals, isFollowed)) {
      if (procedure.equals(host) && body.parameters().contains(source)) {
        parameters.add(body.parameters().indexOf(source));
      }
      for (Point step : body.definitionsOf(source)) {
        if (step.instruction() instanceof Instruction.LoadField load) {
          load.field()
              .field()
              .filter(field -> field.isStatic() || isOwn(field))
              .ifPresent(fields::add);
        } else if (step.instruction() instanceof Instruction.Call) {
          calls.add(step);
        } else if (step.instruction() instanceof Instruction.Assign assign
            && assign.value() instanceof Expression.Captured variable) {
          addCaptured(procedure, variable.name(), isFollowed);
        }
      }
    }
  }

  private boolean isOwn(Field field) {
    return Stream.iterate(
            Optional.of(host.owner()), Optional::isPresent, type -> type.get().outer())
        .anyMatch(type -> type.get().isA(field.owner()));
  }

  private void addCaptured(Procedure closure, String name, Predicate<Point> isFollowed) {
    closure
        .creation()
        .ifPresent(
            made -> {
              List<Local> outer =
                  made.instruction().operands().stream()
                      .filter(one -> one.name().equals(name))
                      .toList();
              if (outer.isEmpty()) {
                addCaptured(made.procedure(), name, isFollowed);
              } else {
                add(made.procedure(), outer, isFollowed);
              }
            });
  }
}
