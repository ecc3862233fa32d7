package dev.retrycensus.checker.java.lower;

import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.flow.Exceptions;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A type of which the tree has only the name. */
record OutsideType(String name) implements Type {
  @Override
  public boolean hasSource() {
    return false;
  }

  @Override
  public List<String> lineage() {
    List<String> known = Exceptions.jdkAncestry(name);
    return known.isEmpty() ? List.of(name) : known;
  }

  @Override
  public boolean isLineageKnown() {
    return !Exceptions.jdkAncestry(name).isEmpty();
  }

  @Override
  public boolean isA(Type other) {
    return lineage().contains(other.name());
  }

  @Override
  public List<Declaration.Annotation> annotations() {
    return List.of();
  }

  @Override
  public Optional<Type> outer() {
    return Optional.empty();
  }

  @Override
  public List<Field> fields() {
    return List.of();
  }

  @Override
  public Optional<Field> field(String field) {
    return Optional.empty();
  }

  @Override
  public List<Procedure> dispatch(Callee callee, int arguments) {
    return List.of();
  }

  @Override
  public List<Procedure> constructors() {
    return List.of();
  }

  @Override
  public List<Procedure> callbacks() {
    return List.of();
  }

  @Override
  public List<Procedure> annotatedWith(String annotation) {
    return List.of();
  }

  @Override
  public boolean isFunctional() {
    return true;
  }

  @Override
  public List<Procedure> methods(Predicate<String> named) {
    return List.of();
  }

  @Override
  public List<Declaration> properties() {
    return List.of();
  }
}
