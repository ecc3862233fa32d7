package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.StandIns;
import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.effects.Effects;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Unknown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.TypeNames;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Adds to the slice what an open test needs, if that test may count the attempts or limit them. */
final class PossibleLimits {
  private final Run run;

  PossibleLimits(Run run) {
    this.run = run;
  }

  /** What may be a count or a limit is followed. Anything else is only if figures differ by it. */
  void follow(Frame frame, Value condition) {
    boolean moves = condition.moves() || condition.has(Trait.SITE);
    boolean hasAmount =
        condition.content() instanceof Unknown term
            && term.operator() instanceof Operator operator
            && (operator.orders() || term.operands().stream().anyMatch(Number.class::isInstance));
    for (Gap gap : condition.gaps()) {
      if (gap instanceof Gap.Unfollowed open
          && !isData(open.dependency(), run.trace.reply != null)
          && (moves
              || (run.plan.has(Plan.Option.FOLLOW_FAILURE_TESTS)
                  && condition.isOutcome()
                  && isConstant(open.dependency()))
              || condition.has(Trait.STATUS)
              || (isNearRetry(frame) && (hasAmount || mayCount(open.dependency()))))) {
        run.subject.slice().add(open.dependency());
      }
    }
  }

  /**
   * A text, or the collection that one of several classes answers with, is no count of the retry's.
   */
  static boolean isData(Dependency dependency, boolean textsMatter) {
    if (dependency instanceof Dependency.Result result) {
      Callee callee = result.call().callee();
      return (!textsMatter && callee.resultType().equals("String"))
          || (TypeNames.isCollection(callee.resultType())
              && callee.targets().stream().noneMatch(Procedure::hasBody));
    }
    return dependency instanceof Dependency.Content content
        && !content.field().isStatic()
        && !textsMatter
        && content.field().type().equals("String");
  }

  /** Deeper in, a test that counts nothing belongs to the operation or to some other concern. */
  private boolean isNearRetry(Frame frame) {
    return Stream.iterate(frame, Objects::nonNull, at -> at.caller)
        .limit(3)
        .anyMatch(at -> run.subject.repetition().passes(at.procedure));
  }

  private boolean mayCount(Dependency dependency) {
    if (dependency instanceof Dependency.Content content) {
      Field field = content.field();
      return mayHoldCount(field)
          || (field.isStatic() && field.isFinal())
          || run.trace.stored.contains(field.name());
    }
    return dependency instanceof Dependency.Result result
        && result
            .call()
            .callee()
            .implementations()
            .match(
                all ->
                    all.isEmpty()
                        || all.stream()
                            .anyMatch(
                                one ->
                                    one.parameters().stream()
                                            .anyMatch(given -> TypeNames.isAmount(given.type()))
                                        || mayCount(run.subject.effectsOf(one))),
                cutoff -> false);
  }

  private boolean mayCount(Effects effects) {
    return effects.isGetter()
        || (effects.isComplete()
            && (effects.steps()
                || effects.readsClock()
                || (effects.callsBack() && !effects.compares())
                || (effects.compares()
                    && effects.loads().values().stream()
                        .flatMap(List::stream)
                        .flatMap(read -> read.field().stream())
                        .anyMatch(
                            field ->
                                !(field.isStatic() && field.isFinal()) && mayHoldCount(field)))));
  }

  static boolean mayHoldCount(Field field) {
    return StandIns.knows(field.type()) || field.type().endsWith("[]");
  }

  private static boolean isConstant(Dependency dependency) {
    return dependency instanceof Dependency.Content content
        && content.field().isStatic()
        && content.field().isFinal();
  }
}
