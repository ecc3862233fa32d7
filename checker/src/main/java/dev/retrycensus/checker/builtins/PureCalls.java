package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Items;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Operators;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.time.Instant;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Arithmetic, times and text, by the JDK's own methods; and random draws. */
final class PureCalls {
  private final Machine machine;
  private final Surroundings surroundings;

  PureCalls(Machine machine, Surroundings surroundings) {
    this.machine = machine;
    this.surroundings = surroundings;
  }

  @Nullable Value call(Invocation call) {
    String name = call.name();
    Value receiver = call.receiver();
    if (Names.draws(name)) {
      return draw(call);
    }
    if (receiver == null) {
      String owner = call.callee().owner();
      return JdkMethods.hasStatic(owner, name)
          ? compute(call.span(), owner, name, call.arguments())
          : null;
    }
    if (receiver.content() instanceof String text && name.equals("chars")) {
      return Streams.over(text.chars().mapToObj(receiver::holding).toList(), receiver);
    }
    boolean computes =
        (receiver.isKnown() && !(receiver.content() instanceof Symbol))
            ? JdkMethods.allows(receiver.content().getClass(), name)
            : JdkMethods.hasMethod(name) && isOnAmount(call);
    return computes ? compute(call.span(), "", name, call.operands()) : null;
  }

  @Nullable Value construct(Invocation call) {
    String type = call.name();
    if (type.equals("Date") && call.arity() == 0) {
      Value now = machine.clock.now(null);
      return now.content() instanceof Instant point ? now.holding(Date.from(point)) : now;
    }
    if (type.equals("DateTimeFormatterBuilder")) {
      return Value.of(new DateTimeFormatterBuilder());
    }
    if (type.equals("Date") || type.equals("SimpleDateFormat")) {
      return compute(call.span(), "CommonTimes", "new" + type, call.arguments());
    }
    if (type.startsWith("Big") && call.arity() == 1) {
      boolean isText = call.argument(0).content() instanceof String;
      return compute(
          call.span(),
          isText ? "CommonText" : type,
          isText ? "new" + type : "valueOf",
          call.arguments());
    }
    return null;
  }

  /** A receiver that is not known may be a number or a time, or else anything that has the name. */
  private static boolean isOnAmount(Invocation call) {
    String name = call.name();
    return (PassThroughCalls.passesReceiver(name, false) && !Spelling.matches(name, "add|get"))
        || BoundWords.order(name) != 0
        || Spelling.matches(name, "compareTo|isNegative|isZero");
  }

  private static Value listOf(List<?> items, Value source) {
    return source.holding(new Items("", items.stream().map(source::holding).toList()));
  }

  private Value compute(Span code, String owner, String name, List<Value> given) {
    boolean least = PassThroughCalls.takesLeast(name);
    List<Value> operands =
        (given.size() == 1
                    && Machine.contentOf(given.get(0)).content() instanceof Items list
                    && Spelling.matches(name, "min.*|max")
                ? list.values()
                : given)
            .stream().map(Machine::contentOf).map(Operators::operand).toList();
    if ((least || name.equals("max")) && operands.size() > 1) {
      return operands.stream()
          .reduce((one, other) -> extreme(code, one, other, least))
          .orElseThrow();
    }
    if (PassThroughCalls.clampsToRange(name) && operands.size() == 3) {
      return extreme(
          code, extreme(code, operands.get(0), operands.get(1), false), operands.get(2), true);
    }
    if (name.equals("requireNonNullElse") && operands.size() == 2 && operands.get(0).isKnown()) {
      return operands.get(operands.get(0).isNull() ? 1 : 0);
    }
    if (operands.isEmpty() || !operands.stream().allMatch(Value::isKnown)) {
      return Value.from(null, name, operands);
    }
    watch(code, name, operands);
    try {
      return result(
          code,
          name,
          operands,
          JdkMethods.call(owner, name, operands.stream().map(Value::content).toList()));
    } catch (JdkMethods.Thrown thrown) {
      Throwable cause = Objects.requireNonNull(thrown.getCause());
      if (cause instanceof ArithmeticException
          && !name.startsWith("div")
          && operands.stream().anyMatch(one -> one.has(Trait.VARYING))) {
        return overflowed(code, cause, operands);
      }
      throw Thrown.fault(cause, code);
    }
  }

  private Value result(Span code, String name, List<Value> operands, @Nullable Object content) {
    if (content == null) {
      return Value.lacking(
          new Gap.Stopped(Cutoff.at(code, name + " is not followed")), name, operands);
    }
    Value result = Value.from(content, name, operands);
    if (content instanceof List<?> items) {
      return listOf(items, result);
    }
    surroundings.computed(name, operands, result);
    Number amount = result.amount();
    if (amount != null && !(content instanceof Double)) {
      machine.operators.size(
          code, amount instanceof Integer ? amount : (Number) amount.longValue(), result);
    }
    return result
        .in(operands.size() == 1 && content instanceof Number ? operands.get(0).unit() : null)
        .in(Units.after("to", name))
        .in(Units.after("get", name));
  }

  /** The end of a type's range is no limit, so the run goes on unless the code expects it. */
  private Value overflowed(Span code, Throwable cause, List<Value> operands) {
    Thrown thrown = Thrown.fault(cause, code);
    Round round = machine.round();
    if (round == null || surroundings.catches(cause.getClass().getSimpleName())) {
      throw thrown;
    }
    round.thrown = round.thrown == null ? thrown.fault() : round.thrown;
    Value lost =
        Value.lacking(new Gap.Stopped(Cutoff.at(code, "it overflows")), "overflow", operands);
    return machine
        .operators
        .wrapped(lost, List.of(String.valueOf(thrown.fault())))
        .with(Trait.WRAPPED);
  }

  private void watch(Span code, String name, List<Value> operands) {
    Value last = operands.get(operands.size() - 1);
    Round round = machine.round();
    if (round != null
        && operands.size() == 2
        && operands.get(0).has(Trait.CLOCK)
        && name.startsWith("plus")) {
      round.sawDelay(last.in(Units.after("plus", name)));
    }
    if (operands.size() == 2 && (BoundWords.order(name) != 0 || name.startsWith("compare"))) {
      machine.operators.compared(code, operands.get(0), last);
    } else if (name.equals("isNegative") || name.equals("isZero") || name.equals("abs")) {
      machine.operators.compared(code, last, Value.of(0));
    } else if (last.content() instanceof Number number) {
      machine.raisedToNegativePower |=
          Words.of(name).has("pow") && number.doubleValue() < 0 && last.moves();
      if (BoundWords.rounds(name)) {
        machine.operators.rounded(code, number, last);
      }
    }
  }

  private Value extreme(Span code, Value one, Value other, boolean least) {
    List<Value> both = List.of(one, other);
    Number a = one.amount();
    Number b = other.amount();
    Value delay = b == null ? one : other;
    Value cap = delay.equals(one) ? other : one;
    if (least && delay.amount() != null && !cap.isKnown() && surroundings.leavesOut(code, cap)) {
      return delay;
    }
    Object chosen = null;
    if (a != null && b != null) {
      machine.operators.compared(
          code, least ? one : one.without(Trait.SITE), least ? other : other.without(Trait.SITE));
      boolean first = (Arithmetic.compare(a, b) <= 0) == least;
      surroundings.clamped(code, first);
      chosen = (first ? one : other).content();
      chosen = chosen instanceof Number number ? Arithmetic.promote(number, first ? b : a) : chosen;
    }
    return Value.from(chosen, least ? "min" : "max", both).in(one.unit()).in(other.unit());
  }

  /** The largest value that the draw can give, or the least. */
  private Value draw(Invocation call) {
    String name = call.name();
    List<Value> bounds = call.arguments().stream().map(Operators::operand).toList();
    boolean whole = name.equals("nextInt") || name.equals("nextLong");
    machine.drew = true;
    if (name.equals("nextGaussian") || (whole && bounds.isEmpty())) {
      return Value.unknown(new Gap.Stopped(Cutoff.at(call.span(), name + " has no upper end")))
          .with(Trait.RANDOM);
    }
    Value upper = bounds.isEmpty() ? Value.of(1.0) : bounds.get(bounds.size() - 1);
    Value lower = bounds.size() == 2 ? bounds.get(0) : Value.of(0);
    if (!(lower.content() instanceof Number from && upper.content() instanceof Number to)) {
      return Value.from(null, name, bounds).with(Trait.RANDOM);
    }
    Value random = upper.like(lower).with(Trait.RANDOM);
    machine.operators.compared(call.span(), lower.without(Trait.SITE), upper.without(Trait.SITE));
    if (Arithmetic.compare(from, to) >= 0) {
      IllegalArgumentException empty =
          new IllegalArgumentException(
              "a random draw from the empty range " + Units.plain(from) + " to " + Units.plain(to));
      if (random.has(Trait.WRAPPED)) {
        return overflowed(call.span(), empty, bounds);
      }
      throw Thrown.fault(empty, call.span());
    }
    Number drawn =
        machine.draw(
            from, whole ? (Number) (to.longValue() - 1) : (Number) Math.nextDown(to.doubleValue()));
    return random.holding(
        Arithmetic.convert(
            drawn, name.equals("nextInt") ? "int" : whole ? "long" : "double", lost -> {}));
  }
}
