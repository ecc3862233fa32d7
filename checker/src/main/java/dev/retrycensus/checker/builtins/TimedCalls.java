package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The calls with no source that end something after a time. One that only limits silence is none.
 */
public final class TimedCalls {
  private TimedCalls() {}

  /**
   * The arguments that give the time: a duration, or an amount and its unit. None for any other
   * call.
   */
  public static List<Local> timeGivenTo(Instruction.Call call) {
    List<Local> arguments = call.arguments();
    if (call.receiver() == null || !call.callee().targets().isEmpty()) {
      return List.of();
    }
    return switch (call.callee().name() + arguments.size()) {
      case "timeout1", "block1", "blockFirst1", "blockLast1", "withDeadlineAfter1" -> arguments;
      case "orTimeout2", "withDeadlineAfter2" -> arguments;
      case "get2", "timeout2" -> namesUnit(call) ? arguments : List.of();
      case "completeOnTimeout3" -> arguments.subList(1, 3);
      default -> List.of();
    };
  }

  /** Whether the time runs from this call on, and not from each use of what it gives. */
  public static boolean startsNow(Instruction.Call call) {
    return call.callee().name().equals("withDeadlineAfter");
  }

  /** Whether it is a step of the builder of an HTTP request. */
  public static boolean buildsRequest(Instruction.Call call) {
    return call.callee()
        .name()
        .matches("build|uri|version|(setH|h)eaders?|method|GET|POST|PUT|DELETE");
  }

  /** Whether it is such a step, the start of the builder or its timeout. */
  public static boolean makesRequest(Instruction.Call call) {
    return buildsRequest(call) || call.callee().name().matches("newBuilder|timeout");
  }

  private static boolean namesUnit(Instruction.Call call) {
    String unit = call.callee().argumentName(1);
    return Stream.of(TimeUnit.values()).anyMatch(one -> one.name().equals(unit))
        || unit.toLowerCase(Locale.ROOT).endsWith("unit");
  }
}
