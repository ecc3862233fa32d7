package dev.retrycensus.checker.library;

import dev.retrycensus.registry.Labelled;
import dev.retrycensus.registry.Lifetime;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a library does with a policy: where it takes its values, what it makes of them, and how it
 * computes a wait. {@code formulas/shapes.txt} describes the format.
 *
 * @param statements the formula's own, followed by those of the formulas that it is like
 */
record Formula(List<Statement> statements) {
  <T extends Statement> List<T> all(Class<T> kind) {
    return statements.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** A formula's own statement hides an inherited one. */
  <T extends Statement> Optional<T> first(Class<T> kind) {
    return all(kind).stream().findFirst();
  }

  /** One line of a formula, or a part of one. */
  sealed interface Statement {}

  /** A statement that gives a call a meaning. */
  sealed interface AboutCall extends Statement {
    Signature call();
  }

  record Assignment(String variable, FormulaExpression value) {}

  /**
   * @param variable {@code _} if the argument is of no interest; in capitals, a constant that the
   *     argument has to be
   * @param type {@code duration}, {@code whole}, {@code fraction}, {@code flag}, {@code unit},
   *     {@code function}, {@code count}, {@code named} or {@code template} where only the type
   *     tells two overloads apart; otherwise empty
   */
  record Parameter(String variable, String type) {
    boolean isConstant() {
      return Character.isUpperCase(variable.charAt(0));
    }

    boolean binds() {
      return !isConstant() && !variable.equals("_");
    }
  }

  /** A call, construction, constant or attribute, and what it sets. */
  record Signature(
      String qualifier,
      String name,
      List<Parameter> parameters,
      boolean takesMore,
      List<Assignment> assignments)
      implements AboutCall {
    @Override
    public Signature call() {
      return this;
    }
  }

  /** A key, by what follows the part that all keys of one policy share. */
  record Key(String name, Parameter parameter, Reach reach) implements Statement {}

  /** Which levels of an inherited configuration a key is read from. */
  enum Reach implements Labelled {
    ANY_LEVEL,
    /** The level that sets the first wait, and those that it inherits from. */
    FROM_FIRST,
    /** Only the level that sets the first wait. */
    BESIDE_FIRST
  }

  /** Where a key is looked for that the policy does not set. */
  record Fallback(String prefix) implements Statement {}

  /** A policy under {@code heirs} names, with {@code key}, one under {@code bases}. */
  record Inheritance(String key, String bases, String heirs) implements Statement {}

  /** A variable that is 1 from some release on, and 0 before it. */
  record Version(String variable, List<Release> since, String product) implements Statement {}

  record Release(String artifact, String version) {}

  /** One chain can hold several policies, each with its own call of the same rule. */
  record MayRepeat() implements Statement {}

  /** A call before which, or from which on, the same names set something else. */
  record Boundary(Signature call, boolean starts) implements AboutCall {}

  /** A call that means something else where it stands before the policy, and so encloses it. */
  record Around(Signature call) implements AboutCall {}

  /**
   * A call that gives the policy the keys of another formula, under the prefix and its argument.
   */
  record LooksUp(Signature call, String formula, String prefix) implements AboutCall {}

  /** A variable that is 1 if any production code has one of these words, and otherwise 0. */
  record Mentions(String variable, Set<String> words) implements Statement {}

  /**
   * A call that adds to the failures that are retried: these, or else the types that it is given.
   */
  record RetriesOn(Signature call, List<String> names) implements AboutCall {}

  /** A key that lists the types that are retried. */
  record RetriesOnKey(String name) implements Statement {}

  /** What is retried unless a call or a key names types. */
  record RetriesByDefault(List<String> names, FormulaExpression condition) implements Statement {}

  /** A setter returns a copy, so it does nothing unless its result is used. */
  record Immutable() implements Statement {}

  /** What the library makes of the values that it is given. */
  sealed interface Step extends Statement {}

  record Default(Assignment assignment, FormulaExpression condition) implements Step {}

  record Let(Assignment assignment, FormulaExpression condition) implements Step {}

  /** A limit that the library sets aside. */
  record Off(Assignment assignment, FormulaExpression condition, String reason) implements Step {}

  /** A variable that the tree cannot tell; {@code need} ends "the first wait needs ...". */
  record Open(String variable, FormulaExpression condition, String need) implements Step {}

  /** The policy has no figures. If it is {@code switchedOff}, its limits have no effect either. */
  record Voids(FormulaExpression condition, String reason, boolean switchedOff) implements Step {}

  /** The value that is carried from one wait to the next: its first, and its next. */
  record Base(FormulaExpression start, FormulaExpression next) implements Statement {}

  record Wait(FormulaExpression millis) implements Statement {}

  /** Why the catalogue gives no waits. */
  record NoWaits(String reason) implements Statement {}

  record Overflow(FormulaExpression condition) implements Statement {}

  /** There is a wait before the first attempt too. */
  record WaitsFirst() implements Statement {}

  /** How the library keeps to its window. */
  enum WindowRule implements Statement, Labelled {
    /** It gives up instead of a wait that would end too late. */
    FORESEES,
    /** It shortens the last wait. */
    TRIMS,
    /** It looks at the clock before it waits, and makes one more attempt however late. */
    OVERSHOOTS,
    /** As {@link #OVERSHOOTS}, but it looks again and makes no attempt after the last wait. */
    WAITS_IN_VAIN
  }

  record Lives(Lifetime lifetime, FormulaExpression condition, String reason)
      implements Statement {}
}
