package dev.retrycensus.checker.ir;

import java.util.List;
import java.util.Optional;

/** What a call names. It is looked up when that is first needed. */
public interface Callee {
  enum Dispatch {
    /** By the receiver's class. With no receiver, it is static or a method of {@code this}. */
    VIRTUAL,
    /** As declared, on the caller's own object: {@code super.m()}, {@code this(...)}. */
    EXACT,
    /** It makes an object of {@link #type}, and runs a constructor on it. */
    NEW
  }

  Dispatch dispatch();

  /** The method's name; for a construction, the type's. */
  String name();

  /** The simple name of the type that a static call belongs to; else empty. */
  String owner();

  /** The last name of the receiver as it is written; empty if there is none. */
  String receiverName();

  /** The last name of an argument as it is written; empty if it has none. */
  String argumentName(int index);

  /** Whether the code does nothing with the result. */
  boolean isDiscarded();

  /** The receiver's declared type, or the one that is constructed. */
  Optional<Type> type();

  /** The declared type of the result; empty where it is not known. */
  String resultType();

  /** Going by declared types. There are several only if those do not tell overloads apart. */
  List<Procedure> targets();

  /** The procedures with a body that it may run, whatever the receiver's class. */
  Search<Procedure> implementations();
}
