package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Point;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Questions about a call that runs an operation under a retry. */
public final class Applications {
  private Applications() {}

  /** Whether one policy goes into it more than once, as in {@code with(policy, policy)}. */
  public static boolean takesPolicyTwice(Point call) {
    Set<Object> policies = new HashSet<>();
    return Stream.concat(
            Stream.of(call),
            Origins.of(call.procedure(), call.instruction().operands(), any -> true)
                .calls()
                .stream())
        .distinct()
        .flatMap(
            link ->
                ((Instruction.Call) link.instruction())
                    .arguments().stream().flatMap(given -> policyIn(link, given).stream()))
        .anyMatch(policy -> !policies.add(policy));
  }

  /** The call, and the others of its procedure that are handed a function with the same text. */
  public static List<Point> ofSameOperation(Point call) {
    Optional<String> operation = operationAt(call);
    return call.procedure().body().points().stream()
        .filter(
            other ->
                other.equals(call)
                    || (operation.isPresent() && operationAt(other).equals(operation)))
        .toList();
  }

  private static Optional<String> operationAt(Point point) {
    return point.instruction() instanceof Instruction.Call call
        ? call.arguments().stream()
            .flatMap(given -> Handed.closuresIn(point.procedure(), given).stream())
            .findFirst()
            .map(closure -> closure.span().text())
        : Optional.empty();
  }

  /** The variable that an argument is read from, if its type is one for retries. */
  private static Optional<Object> policyIn(Point call, Local argument) {
    for (Point read : call.procedure().body().definitionsOf(argument)) {
      if (read.instruction() instanceof Instruction.LoadField load) {
        return load.field()
            .field()
            .filter(field -> Vocabulary.speaksOfRetry(field.type()))
            .map(Object.class::cast);
      }
      if (read.instruction() instanceof Instruction.Assign assign
          && assign.value() instanceof Expression.Copy copy
          && Vocabulary.speaksOfRetry(copy.source().type())) {
        return Optional.of(copy.source());
      }
    }
    return Optional.empty();
  }
}
