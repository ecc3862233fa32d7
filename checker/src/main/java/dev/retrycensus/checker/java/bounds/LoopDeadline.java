package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.scenario.SettingValues;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import dev.retrycensus.model.TimeLimits;
import dev.retrycensus.registry.Carrier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Holds the deadline around a loop against the timeout of one attempt, where both are fixed. */
final class LoopDeadline extends Search {
  private static final int MAX_HOPS = 3;

  private final Loop loop;

  private record Span(Expression code, Duration length) {}

  private final Function<Expression, List<SettingValues.Case>> values;

  LoopDeadline(Loop loop, Function<Expression, List<SettingValues.Case>> values) {
    this.values = values;
    this.loop = loop;
  }

  /** {@code bounds} are the loop's own. */
  Evidence compare(List<Lead> bounds) {
    Optional<Span> deadline =
        bounds.stream()
            .filter(lead -> lead.carrier() == Carrier.MAX_WINDOW)
            .flatMap(lead -> lead.limits().stream())
            .flatMap(limit -> span(limit, MAX_HOPS).stream())
            .findFirst()
            .or(this::timeoutAroundLoop);
    deadline.ifPresent(whole -> attemptTimeouts().forEach(attempt -> compare(whole, attempt)));
    return evidence();
  }

  private void compare(Span deadline, Span attempt) {
    if (deadline.length().isNegative() || attempt.length().isNegative()) {
      return;
    }
    String both =
        "the deadline of "
            + Units.show(deadline.length())
            + " ("
            + Code.text(deadline.code())
            + ") is %s than one attempt's timeout of "
            + Units.show(attempt.length());
    String text =
        new TimeLimits(deadline.length(), attempt.length()).timeoutCanFireFirst()
            ? both.replace(" is %s ", " is longer ")
            : both.replace(" is %s ", " is no longer ") + ", so one silent attempt uses it up";
    note(Topic.DEADLINE, text, attempt.code());
  }

  /** The length of a limit, or of what was added to the clock to make it. */
  private Optional<Span> span(Expression limit, int hops) {
    Optional<Span> own = fixed(limit);
    if (own.isPresent() || hops == 0) {
      return own;
    }
    Expression bare = Syntax.bare(limit);
    List<Expression> parts = List.of();
    if (bare instanceof BinaryExpr sum && Syntax.isSum(sum)) {
      TimeUnit unit =
          Syntax.mentions(sum, "nanoTime"::equals) ? TimeUnit.NANOSECONDS : TimeUnit.MILLISECONDS;
      boolean stated =
          Syntax.mentions(
              sum,
              name ->
                  name.equals("nanoTime") || (Names.isClock(name) && Units.inName(name) != null));
      for (Expression part : List.of(sum.getRight(), sum.getLeft())) {
        Optional<Duration> added = stated ? timeOf(part, unit) : Optional.empty();
        if (added.isPresent()) {
          return Optional.of(new Span(part, added.get()));
        }
      }
      parts = List.of(sum.getLeft(), sum.getRight());
    } else if (bare instanceof MethodCallExpr call && call.getNameAsString().startsWith("plus")) {
      parts = call.getArguments();
    } else if (Program.variable(bare).isPresent()) {
      parts = Program.variable(bare).orElseThrow().values();
    }
    return parts.stream().flatMap(part -> span(part, hops - 1).stream()).findFirst();
  }

  /** {@code supplyAsync(() -> loop).get(5, SECONDS)}, here or around the call of its method. */
  private Optional<Span> timeoutAroundLoop() {
    List<Node> inside = new ArrayList<>(List.of(loop.statement()));
    new Slice.Part(loop.statement(), Route.HERE)
        .callers()
        .calls()
        .forEach(call -> inside.add(call.node()));
    for (Node code : inside) {
      for (Node outer = Syntax.parent(code); outer != null; outer = Syntax.parent(outer)) {
        if (outer instanceof MethodCallExpr call && isTimed(call)) {
          Optional<Span> found =
              call.getArguments().stream()
                  .flatMap(argument -> fixed(argument).stream())
                  .findFirst();
          if (found.isPresent()) {
            return found;
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Those given to a call in the loop, or set on a request or a client that the loop names. */
  private List<Span> attemptTimeouts() {
    List<Node> code = new ArrayList<>(List.of(loop.body()));
    for (NameExpr name : Branches.within(loop.body(), NameExpr.class)) {
      Program.variable(name)
          .flatMap(Variable::initializer)
          .filter(value -> !Syntax.contains(loop.body(), value))
          .ifPresent(code::add);
    }
    Map<String, Span> found = new LinkedHashMap<>();
    for (Node part : code) {
      for (MethodCallExpr call : Branches.within(part, MethodCallExpr.class)) {
        for (Expression argument : call.getArguments()) {
          boolean named = Words.of(Syntax.nameOf(Syntax.holder(argument))).has("timeout");
          if ((isTimed(call) || named)
              && !Calls.makesText(call)
              && !LoopWords.saysSleep(call.getNameAsString())
              && !JdkMethods.hasMethod(call.getNameAsString())) {
            fixed(argument)
                .ifPresent(
                    span -> found.putIfAbsent(Code.text(call), new Span(call, span.length())));
          }
        }
      }
    }
    return List.copyOf(found.values());
  }

  private static boolean isTimed(MethodCallExpr call) {
    Words words = Words.of(call.getNameAsString());
    return words.has("timeout")
        || words.has("deadline")
        || (call.getNameAsString().equals("get") && Calls.hasUnit(call, 0));
  }

  private Optional<Span> fixed(Expression code) {
    return timeOf(code, null).map(length -> new Span(code, length));
  }

  /**
   * The time that the tree gives to the code, if that is always the same and its unit is stated.
   */
  private Optional<Duration> timeOf(Expression code, @Nullable TimeUnit known) {
    List<Optional<Object>> all =
        values.apply(code).stream().map(one -> one.values().get(0)).distinct().toList();
    Object value = all.size() == 1 ? all.get(0).orElse(null) : null;
    TimeUnit unit = known != null ? known : Names.unit(Syntax.nameOf(code));
    if (Syntax.parent(code) instanceof MethodCallExpr call
        && Syntax.argumentIndex(call, code) >= 0) {
      int index = Syntax.argumentIndex(call, code);
      TimeUnit stated =
          Calls.hasUnit(call, index)
              ? Units.ofConstant(Syntax.nameOf(call.getArgument(index + 1)))
              : Names.unit(call.getNameAsString());
      unit = stated == null ? unit : stated;
    }
    if (value instanceof Number amount && unit != null) {
      return Optional.of(Duration.ofNanos(unit.toNanos(amount.longValue())));
    }
    return value instanceof Duration time ? Optional.of(time) : Optional.empty();
  }
}
