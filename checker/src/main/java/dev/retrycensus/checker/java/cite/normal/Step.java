package dev.retrycensus.checker.java.cite.normal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One node of a {@link Graph}. */
final class Step {
  enum Kind {
    /** A label, or a step that was taken out. */
    PASS,
    SET,
    /** It goes to its first successor if its shape is true, and else to its second. */
    TEST,
    /** An operation, which may fail. */
    WORK,
    /** What the slice is there for: a wait, a delay that is handed on, the next attempt. */
    EFFECT,
    END
  }

  Kind kind;
  Shape shape;
  final @Nullable Slot target;

  /** After the one for going on, those for the exceptions in {@link #caught}. */
  final List<Step> next = new ArrayList<>(2);

  final List<String> caught = new ArrayList<>(0);

  /** Whether it stays although nothing reads what it does. */
  boolean isPinned;

  Step(Kind kind, Shape shape, @Nullable Slot target) {
    this.kind = kind;
    this.shape = shape;
    this.target = target;
  }

  static Step label() {
    return new Step(Kind.PASS, Shape.of(""), null);
  }

  static Step test(Shape truth, Step yes, Step no) {
    Step test = new Step(Kind.TEST, truth, null);
    test.next.addAll(List.of(yes, no));
    return test;
  }

  /** Whoever comes here goes there. */
  void becomes(Step other) {
    kind = Kind.PASS;
    next.clear();
    caught.clear();
    next.add(other);
  }

  List<Step> handlers() {
    return next.subList(next.size() - caught.size(), next.size());
  }

  boolean passesTime() {
    return kind == Kind.WORK || kind == Kind.EFFECT || shape.isFresh();
  }

  List<Slot> reads() {
    return shape.parts().map(part -> part.slot).filter(Objects::nonNull).distinct().toList();
  }
}
