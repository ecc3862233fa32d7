package dev.retrycensus.checker.forecast;

import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.flow.Conduits;
import dev.retrycensus.checker.flow.Syntax;
import dev.retrycensus.checker.flow.Variable;
import dev.retrycensus.checker.flow.Words;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The unit of time that a name or a call states. */
final class Units {
  private Units() {}

  /** {@code delayMs}, {@code ofSeconds}, {@code MAX_WAIT_MILLIS}, {@code MINUTES}. */
  static @Nullable TimeUnit ofName(String name) {
    List<String> words = Words.of(name).all();
    if (words.contains("per")) {
      return null;
    }
    for (int i = words.size() - 1; i >= 0; i--) {
      TimeUnit unit = ofWord(words.get(i));
      if (unit != null) {
        return unit;
      }
    }
    return null;
  }

  /** The unit in which a call takes this argument. */
  static @Nullable TimeUnit ofArgument(MethodCallExpr call, int index) {
    if (Conduits.hasUnit(call, index)) {
      return ofName(Syntax.nameOf(call.getArgument(index + 1)));
    }
    String receiver = Syntax.receiverName(call);
    if (Conduits.isUnit(receiver)) {
      return ofName(receiver);
    }
    boolean jdk =
        call.getNameAsString().equals("wait")
            || (call.getNameAsString().equals("sleep") && receiver.equals("Thread"));
    return jdk && index == 0 ? TimeUnit.MILLISECONDS : ofName(call.getNameAsString());
  }

  /** By the call itself, or else by the parameter's name or the one wait in the callee. */
  static @Nullable TimeUnit ofWait(MethodCallExpr call, int index, Operands operands) {
    TimeUnit unit = ofArgument(call, index);
    for (CallableDeclaration<?> callee :
        unit == null ? operands.callees(call) : List.<CallableDeclaration<?>>of()) {
      Parameter parameter = callee.getParameter(index);
      unit = ofName(parameter.getNameAsString());
      for (Expression use : Variable.declaredBy(parameter).mentions()) {
        if (unit == null
            && Syntax.parent(use) instanceof MethodCallExpr inner
            && Syntax.argumentIndex(inner, use) >= 0) {
          unit = ofArgument(inner, Syntax.argumentIndex(inner, use));
        }
      }
    }
    return unit;
  }

  private static @Nullable TimeUnit ofWord(String word) {
    return switch (word) {
      case "ns", "nanos", "nanoseconds" -> TimeUnit.NANOSECONDS;
      case "micros", "microseconds" -> TimeUnit.MICROSECONDS;
      case "ms", "msec", "msecs", "millis", "millisecond", "milliseconds" -> TimeUnit.MILLISECONDS;
      case "sec", "secs", "seconds" -> TimeUnit.SECONDS;
      case "mins", "minutes" -> TimeUnit.MINUTES;
      case "hours" -> TimeUnit.HOURS;
      case "days" -> TimeUnit.DAYS;
      default -> null;
    };
  }
}
