package dev.retrycensus.checker.ir;

import java.util.List;
import java.util.Optional;

/** A method, a constructor, a lambda or an initializer. There is one object for each. */
public interface Procedure extends Declaration {
  enum Kind {
    METHOD,
    CONSTRUCTOR,
    LAMBDA,
    /** A field's first value, or a block of a class. */
    INITIALIZER
  }

  Kind kind();

  Type owner();

  boolean isStatic();

  /** Whether only the code of its own class can run it. */
  boolean isPrivate();

  /** They take the first slots of the body. */
  List<Parameter> parameters();

  boolean isVarArgs();

  /** As declared, without type arguments; empty where the code does not say. */
  String resultType();

  boolean hasBody();

  /** Lowered on first use. One that has none only returns. */
  Body body();

  /** Whether it runs while its object is made, and at no other time. */
  default boolean isConstruction() {
    return kind() == Kind.CONSTRUCTOR
        || kind() == Kind.INITIALIZER
        || annotation("PostConstruct").isPresent();
  }

  /** Whether this code of it runs while it holds a monitor. */
  default boolean holdsMonitorAt(Span code) {
    return false;
  }

  /** False only if the name certainly does not occur in it. Lowers nothing. */
  boolean mayMention(String name);

  /** For a lambda, or a member of a local class: where the closure or the object is made. */
  Optional<Point> creation();
}
