package dev.retrycensus.checker.normal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One node of a {@link Graph}. */
final class Step {
  private static final Shape NOTHING = Shape.of("");

  enum Kind {
    /** A label, or a step that was taken out. */
    PASS,
    SET,
    /** It goes to its first successor if its shape is true, and else to its second. */
    TEST,
    /** An operation, which may fail. One with no successor for going on is sure to. */
    WORK,
    /** What the slice is there for: a wait, a delay that is handed on, the next attempt. */
    EFFECT,
    END
  }

  /** What a test asks about, from what matters least to a retry to what matters most. */
  enum Concern {
    OTHER,
    RESULT,
    FAILURE,
    COUNT
  }

  Kind kind;
  Shape shape;
  final @Nullable Slot target;

  /** After the one for going on, those for the exceptions in {@link #caught}. */
  final List<Step> next = new ArrayList<>(2);

  final List<String> caught = new ArrayList<>(0);

  /** The catch clauses around it. */
  List<Activation.Catch> guards = List.of();

  /** Whether one of those leads to another attempt, so that the step is a part of the attempt. */
  boolean isInAttempt;

  Concern concern = Concern.COUNT;

  /** Whether it stands in another class than those on the way to the site. */
  boolean isRemote;

  /** Whether it stays although nothing reads what it stores. */
  boolean isPinned;

  Step(Kind kind, Shape shape, @Nullable Slot target) {
    this.kind = kind;
    this.shape = shape;
    this.target = target;
  }

  static Step label() {
    return new Step(Kind.PASS, NOTHING, null);
  }

  static Step work() {
    return new Step(Kind.WORK, NOTHING, null);
  }

  static Step end(Shape result) {
    return new Step(Kind.END, result, null);
  }

  /** One like it, with another shape and other successors. */
  Step with(Shape other, List<Step> successors) {
    Step copy = new Step(kind, other, target);
    copy.next.addAll(successors);
    copy.caught.addAll(caught);
    copy.guards = guards;
    copy.isInAttempt = isInAttempt;
    copy.concern = concern;
    copy.isRemote = isRemote;
    copy.isPinned = isPinned;
    return copy;
  }

  /** Whoever comes here goes there. */
  void becomes(Step other) {
    kind = Kind.PASS;
    next.clear();
    caught.clear();
    next.add(other);
  }

  /** The exceptions that lead to this successor; empty for going on. */
  String caughtAt(int successor) {
    int first = next.size() - caught.size();
    return successor < first ? "" : caught.get(successor - first);
  }

  boolean givesUp() {
    return kind == Kind.END && shape.equals(Shapes.GIVES_UP);
  }

  boolean passesTime() {
    return kind == Kind.WORK || kind == Kind.EFFECT;
  }

  List<Slot> reads() {
    List<Slot> read = new ArrayList<>(2);
    for (Shape part : shape.allParts()) {
      if (part.slot != null && !read.contains(part.slot)) {
        read.add(part.slot);
      }
    }
    return read;
  }
}
