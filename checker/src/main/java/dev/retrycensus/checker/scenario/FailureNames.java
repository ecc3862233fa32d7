package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Unknown;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the failures on the ways that lead to another attempt, as {@link Operation} lists them. */
final class FailureNames {
  private static final int CLASS = 100;

  private FailureNames() {}

  /** A test of the failure or the answer, and how it came out. */
  record Answer(Instruction at, Object test, boolean holds) {}

  /** {@code thrown} is empty where the attempt throws nothing. */
  record Way(List<String> thrown, List<Answer> answers) {
    static final Way START = new Way(List.of(), List.of());

    Way throwing(List<String> types) {
      return new Way(types, answers);
    }

    Way answering(Instruction at, Object test, boolean holds) {
      Answer answer = new Answer(at, test, holds);
      while (answer.test() instanceof Unknown term
          && term.operator() == Operator.XOR
          && term.operands().get(1).equals(true)) {
        answer = new Answer(at, term.operands().get(0), !answer.holds());
      }
      return new Way(thrown, Stream.concat(answers.stream(), Stream.of(answer)).toList());
    }
  }

  /**
   * Null if a test that names no type and no status picks among all failures. {@code deciding} are
   * those that make a difference.
   */
  static @Nullable List<String> of(List<Way> ways, Set<Instruction> deciding) {
    // A round that goes on with no failure and no test shows nothing of what is retried.
    if (ways.stream().allMatch(Way.START::equals)) {
      return null;
    }
    Set<String> names = new TreeSet<>();
    Set<Integer> statuses = new TreeSet<>();
    for (Way way : ways) {
      List<String> tested = way.answers().stream().flatMap(FailureNames::typeOf).toList();
      List<IntPredicate> tests = way.answers().stream().flatMap(FailureNames::statusTest).toList();
      if (!tests.isEmpty()) {
        IntStream.range(3 * CLASS, 6 * CLASS)
            .filter(status -> tests.stream().allMatch(test -> test.test(status)))
            .forEach(statuses::add);
      } else if (!tested.isEmpty() && !way.thrown().isEmpty()) {
        names.add(tested.get(tested.size() - 1));
      } else if (way.thrown().isEmpty()) {
        names.add(Operation.RESULT);
      } else if (way.thrown().stream().map(Operation::nameOf).anyMatch(Operation.ANY::equals)
          && way.answers().stream()
              .anyMatch(
                  answer ->
                      deciding.contains(answer.at())
                          && !(answer.test() instanceof Unknown term
                              && term.operator() instanceof Type))) {
        return null;
      } else {
        way.thrown().forEach(type -> names.add(Operation.nameOf(type)));
      }
    }
    if (names.contains(Operation.ANY)) {
      names.retainAll(Set.of(Operation.ANY, Operation.RESULT));
    }
    // A class with most of its statuses is named as a whole.
    statuses.stream()
        .collect(Collectors.groupingBy(status -> status / CLASS))
        .forEach(
            (digit, some) -> {
              if (some.size() > CLASS / 2) {
                names.add(digit + "xx");
              } else {
                some.forEach(status -> names.add(status.toString()));
              }
            });
    return names.isEmpty() && !ways.isEmpty() ? List.of(Operation.RESULT) : List.copyOf(names);
  }

  static boolean isStatus(Object content) {
    return content instanceof Integer status && status >= CLASS && status < 6 * CLASS;
  }

  private static Stream<String> typeOf(Answer answer) {
    return answer.holds()
            && answer.test() instanceof Unknown term
            && term.operator() instanceof Type type
        ? Stream.of(type.name())
        : Stream.empty();
  }

  private static Stream<IntPredicate> statusTest(Answer answer) {
    if (!(answer.test() instanceof Unknown term
        && term.operator() instanceof Operator operator
        && (operator.equates() || operator.orders()))) {
      return Stream.empty();
    }
    boolean isLeft = term.operands().get(0) instanceof Integer;
    Object bound = term.operands().get(isLeft ? 0 : 1);
    if (!isStatus(bound) && !bound.equals(6 * CLASS)) {
      return Stream.empty();
    }
    return Stream.of(
        status -> {
          int order = Integer.compare(status, (Integer) bound);
          return holds(operator, isLeft ? -order : order) == answer.holds();
        });
  }

  private static boolean holds(Operator operator, int order) {
    return switch (operator) {
      case LESS -> order < 0;
      case LESS_EQUALS -> order <= 0;
      case GREATER -> order > 0;
      case GREATER_EQUALS -> order >= 0;
      case EQUALS -> order == 0;
      default -> order != 0;
    };
  }
}
