package dev.retrycensus.checker.ir;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A class or an interface. One that is declared in the tree has one object. */
public interface Type {
  /** The simple name. */
  String name();

  /** Whether it is declared in the tree. */
  boolean hasSource();

  /** Its simple name, and those of all that are known to lie above it. */
  List<String> lineage();

  /** Whether {@link #lineage} has every type that lies above it. */
  boolean isLineageKnown();

  /** Whether it is the other, or lies below it. */
  boolean isA(Type other);

  List<Declaration.Annotation> annotations();

  Optional<Type> outer();

  /** Those that it declares itself. */
  List<Field> fields();

  /**
   * What a framework may bind: the fields of its objects, inherited ones too; for an interface, its
   * accessors.
   */
  List<Declaration> properties();

  /** Declared or inherited. */
  Optional<Field> field(String name);

  /** Those that it declares, or else that it is given. */
  List<Procedure> constructors();

  /** What the call runs on an object of this class; none if that is outside the tree. */
  List<Procedure> dispatch(Callee callee, int arguments);

  /** The methods of this class that outside code can call, as those of an outside supertype. */
  List<Procedure> callbacks();

  /** The methods, declared or inherited, that have this annotation. */
  List<Procedure> annotatedWith(String annotation);

  /** The methods with a body, its own and those above it, whose names pass the test. */
  List<Procedure> methods(Predicate<String> name);

  /** Whether a lambda can stand for it. */
  boolean isFunctional();
}
