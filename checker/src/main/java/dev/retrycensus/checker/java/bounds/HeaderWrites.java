package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.builtins.CommonTimes;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.facts.ModelAdvice;
import dev.retrycensus.checker.facts.WrittenValue;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.machine.Clock;
import dev.retrycensus.checker.scenario.Assumptions;
import dev.retrycensus.checker.scenario.SettingValues;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.text.SimpleDateFormat;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges by the model what a write of Retry-After sends, as far as the code shows that. */
final class HeaderWrites {
  private static final WrittenValue UNKNOWN =
      new WrittenValue(null, "a value that the code does not show");
  private static final WrittenValue DATE = new WrittenValue(true, "an HTTP date");
  private static final WrittenValue SECONDS = new WrittenValue(true, "whole seconds");
  private static final WrittenValue FRACTION =
      new WrittenValue(false, "a number with a fraction, where whole seconds belong");

  private static final int MAX_DEPTH = 40;

  private final Scenarios scenarios;

  private HeaderWrites(Scenarios scenarios) {
    this.scenarios = scenarios;
  }

  static WrittenValue of(Slice slice, Scenarios scenarios) {
    Expression name = (Expression) slice.site();
    if (HeaderWords.countsMillis(Code.text(name))) {
      return new WrittenValue(null, "a header in milliseconds, which the model does not define");
    }
    Expression value = valueAfter(name);
    if (value == null) {
      return UNKNOWN;
    }
    if (Words.of(Calls.calledName(value.getParentNode().orElseThrow()))
        .hasAny(Set.of("date", "instant"))) {
      return Program.isConstant(value)
          ? new WrittenValue(false, "a fixed date, where the time to come back belongs")
          : DATE;
    }
    return new HeaderWrites(scenarios).judge(value, 0);
  }

  /** The next argument, or what is joined to the name. */
  private static @Nullable Expression valueAfter(Expression name) {
    Expression whole = name;
    while (Syntax.parent(whole) instanceof MethodCallExpr call && call.getArguments().isEmpty()) {
      whole = call;
    }
    if (Syntax.parent(whole) instanceof BinaryExpr sum
        && Code.isSame(sum.getLeft(), whole)
        && Code.text(whole).contains(":")) {
      return sum.getRight();
    }
    int index =
        Syntax.parent(whole) instanceof NodeWithArguments<?> taker
            ? Syntax.argumentIndex(taker, whole)
            : -1;
    return Syntax.parent(whole) instanceof NodeWithArguments<?> taker
            && index >= 0
            && index + 1 < taker.getArguments().size()
            && !Code.text(whole).contains(":")
        ? taker.getArgument(index + 1)
        : null;
  }

  private WrittenValue judge(Expression given, int depth) {
    Expression code = given;
    while (code instanceof EnclosedExpr enclosed) {
      code = enclosed.getInner();
    }
    Expression inner = depth < MAX_DEPTH ? spelledBy(code) : null;
    if (inner != null) {
      return judge(inner, depth + 1);
    }
    if (code instanceof MethodCallExpr call && Names.formats(call.getNameAsString())) {
      return formatted(call);
    }
    List<SettingValues.Case> cases = scenarios.values(List.of(code), Assumptions.none());
    Object value = cases.get(0).values().get(0).orElse(null);
    boolean isAlways = cases.size() == 1 && cases.get(0).name().isEmpty();
    String type = Program.typeOf(code).map(TypeName::simple).orElse("");
    TimeUnit unit = unitOf(code, 0);
    if (code instanceof BinaryExpr sum
        && Syntax.isText(sum.getRight())
        && Program.constant(sum.getRight())
            .filter(end -> end.toString().matches(" ?[a-z]+"))
            .isPresent()) {
      return new WrittenValue(false, "a number with a unit after it");
    }
    if (code instanceof MethodCallExpr call && Words.of(call.getNameAsString()).has("epoch")) {
      return new WrittenValue(false, "a time since 1970, where the seconds to wait belong");
    }
    if (value instanceof String text && isAlways) {
      return text(text);
    }
    if (type.equals("Duration") || value instanceof Duration) {
      return new WrittenValue(false, "a Duration, which is spelled like PT30S");
    }
    if (type.equals("Instant") || value instanceof Temporal) {
      return new WrittenValue(false, "a date in ISO format, where an HTTP date belongs");
    }
    if (unit != null && unit != TimeUnit.SECONDS) {
      return new WrittenValue(
          false, unit.name().toLowerCase(Locale.ROOT) + ", where seconds belong");
    }
    if (hasFraction(code, value, type)) {
      return FRACTION;
    }
    if (value instanceof Number number && isAlways) {
      return text(number.toString());
    }
    return unit == null ? UNKNOWN : SECONDS;
  }

  /** By how the number is computed and, only where that is out of sight, by its name. */
  private static @Nullable TimeUnit unitOf(Expression number, int depth) {
    Expression code = Syntax.bare(number);
    Variable variable = Program.variable(code).orElse(null);
    if (depth > MAX_DEPTH
        || (variable != null && !variable.outlivesCall() && !variable.writes().isEmpty())) {
      return null;
    }
    if (variable != null) {
      return variable
          .initializer()
          .filter(first -> !variable.outlivesCall())
          .map(first -> unitOf(first, depth + 1))
          .orElse(
              variable.initializer().filter(Expression::isBinaryExpr).isPresent()
                  ? null
                  : variable.unit());
    }
    if (code instanceof BinaryExpr binary) {
      TimeUnit left = unitOf(binary.getLeft(), depth + 1);
      double by = Program.number(binary.getRight()).orElse(0);
      if (left == null || Syntax.isSum(binary)) {
        return left;
      }
      double nanos =
          left.toNanos(1) * (binary.getOperator() == BinaryExpr.Operator.DIVIDE ? by : 1 / by);
      return Stream.of(TimeUnit.values())
          .filter(unit -> unit.toNanos(1) == nanos)
          .findFirst()
          .orElse(null);
    }
    if (!(code instanceof MethodCallExpr call)) {
      return null;
    }
    if (Calls.ownerName(call).equals("Math")) {
      return call.getArguments().stream()
          .filter(operand -> !Program.isConstant(operand))
          .findFirst()
          .map(operand -> unitOf(operand, depth + 1))
          .orElse(null);
    }
    if (call.getNameAsString().equals("convert")) {
      return Units.ofConstant(Syntax.receiverName(call));
    }
    return call.getArguments().isEmpty()
        ? Names.unit(call.getNameAsString())
        : Units.after("to", call.getNameAsString());
  }

  private static boolean hasFraction(Expression code, @Nullable Object value, String type) {
    if (value instanceof Number number) {
      return !Arithmetic.isWhole(number);
    }
    if (code instanceof BinaryExpr sum) {
      return Stream.of(sum.getLeft(), sum.getRight()).anyMatch(Expression::isDoubleLiteralExpr);
    }
    return Set.of("double", "float").contains(type.toLowerCase(Locale.ROOT))
        || (code instanceof MethodCallExpr call
            && Calls.ownerName(call).equals("Math")
            && Set.of("ceil", "floor", "rint").contains(call.getNameAsString()));
  }

  /** What the code only turns into text, or the one value of a local that holds a text. */
  private static @Nullable Expression spelledBy(Expression code) {
    if (code instanceof MethodCallExpr call
        && Set.of("valueOf", "toString", "of", "singletonList").contains(call.getNameAsString())
        && Syntax.operands(call).size() == 1) {
      return Syntax.operands(call).get(0);
    }
    if (code instanceof BinaryExpr sum && sum.getOperator() == BinaryExpr.Operator.PLUS) {
      return Program.constant(sum.getLeft()).filter(""::equals).isPresent()
          ? sum.getRight()
          : Program.constant(sum.getRight()).filter(""::equals).isPresent() ? sum.getLeft() : null;
    }
    return Program.variable(code)
        .filter(
            local ->
                local.kind() == Variable.Kind.LOCAL
                    && local.writes().isEmpty()
                    && local.typeName().equals("String"))
        .flatMap(Variable::initializer)
        .orElse(null);
  }

  /** A format gives the same shape to every date, so any date shows it. */
  private WrittenValue formatted(MethodCallExpr call) {
    if (Set.of("RetryAfter", "HttpDate").contains(Calls.ownerName(call))) {
      return new WrittenValue(true, "what the model spells");
    }
    for (Expression operand : Syntax.operands(call)) {
      Object format =
          scenarios
              .values(List.of(operand), Assumptions.none())
              .get(0)
              .values()
              .get(0)
              .orElse(null);
      Object text =
          format instanceof DateTimeFormatter || format instanceof SimpleDateFormat
              ? JdkMethods.call(
                  "",
                  "format",
                  List.of(
                      format,
                      CommonTimes.asType(
                          Clock.START,
                          format instanceof SimpleDateFormat ? "Date" : "ZonedDateTime")))
              : null;
      if (text instanceof String date && !isValid(date)) {
        return new WrittenValue(false, "a date like " + date + ", where an HTTP date belongs");
      }
      if (text != null) {
        return Syntax.says(Branches.memberOf(call), word -> word.matches("\"?(UTC|GMT)\"?"))
            ? DATE
            : new WrittenValue(null, "a date that is valid only if its zone is GMT");
      }
    }
    return UNKNOWN;
  }

  private static WrittenValue text(String text) {
    return isValid(text)
        ? new WrittenValue(true, text)
        : new WrittenValue(
            false,
            text
                + (text.matches("-\\d+")
                    ? ", a negative number"
                    : ", which is neither whole seconds nor an HTTP date"));
  }

  private static boolean isValid(String text) {
    return ModelAdvice.waitFor(text, Clock.START).isPresent();
  }
}
