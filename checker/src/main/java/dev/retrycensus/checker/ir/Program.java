package dev.retrycensus.checker.ir;

import java.util.List;
import java.util.Set;

/** The searches that go through the whole tree. */
public interface Program {
  /** The calls and method references that may run it. */
  Search<Point> callers(Procedure procedure);

  /** Those of them that stand in the folder of this code, so that no other file is parsed. */
  Search<Point> callersBeside(Span code, Procedure procedure);

  /** As {@link #callers}, for a retry helper, for which many more files are read. */
  Search<Point> everyCaller(Procedure helper);

  /** The stores into it, but for its own initializer. */
  Search<Point> writers(Field field);

  Search<Point> readers(Field field);

  /** The calls that make an object of this type, or of one below it. */
  Search<Point> constructions(Type type);

  /** For a type that nothing constructs: the constructors by which a framework may. */
  List<Procedure> outermostConstructors(Type type);

  /** Where an object of this type is made, or is passed to a call in its own file. */
  Search<Point> origins(Type type);

  DeclaredSettings settings();

  /**
   * For a search that stopped short: the tokens of what any file gives to a field, or passes to a
   * method, of this name.
   *
   * @param argument its position; -1 for an assignment
   */
  Set<String> givenAsWritten(Declaration member, int argument);

  /** Whether any file of this code's tree has the name. */
  boolean hasWord(Span code, String name);

  /** Whether a file lives in or imports from this package. */
  boolean refersTo(Span code, String library);
}
