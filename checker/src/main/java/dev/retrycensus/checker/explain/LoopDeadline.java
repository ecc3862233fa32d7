package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.detect.loop.Loop;
import dev.retrycensus.checker.java.eval.Forecaster;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Conduits;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Updates;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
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

/** Holds the deadline around a loop against the timeout of one attempt, where both are fixed. */
final class LoopDeadline {
  private static final int MAX_HOPS = 3;

  private final Loop loop;
  private final Inquiry inquiry;

  private record Span(Expression code, Duration length) {}

  LoopDeadline(Loop loop, Inquiry inquiry) {
    this.loop = loop;
    this.inquiry = inquiry;
  }

  /** Expects the loop's bounds to have been offered. */
  void note() {
    Optional<Span> deadline =
        inquiry.leads().stream()
            .filter(lead -> lead.carrier() == Carrier.MAX_WINDOW)
            .flatMap(lead -> lead.limits().stream())
            .flatMap(limit -> span(limit, MAX_HOPS).stream())
            .findFirst()
            .or(this::timeoutAroundLoop);
    deadline.ifPresent(whole -> attemptTimeouts().forEach(attempt -> compare(whole, attempt)));
  }

  private void compare(Span deadline, Span attempt) {
    if (deadline.length().isNegative() || attempt.length().isNegative()) {
      return;
    }
    String both =
        "the deadline of "
            + Forecaster.format(deadline.length())
            + " ("
            + Code.text(deadline.code())
            + ") is %s than one attempt's timeout of "
            + Forecaster.format(attempt.length());
    String text =
        new TimeLimits(deadline.length(), attempt.length()).timeoutCanFireFirst()
            ? both.replace(" is %s ", " is longer ")
            : both.replace(" is %s ", " is no longer ") + ", so one silent attempt uses it up";
    inquiry.note(Topic.DEADLINE, text, attempt.code());
  }

  /** The length of a limit, or of what was added to the clock to make it. */
  private Optional<Span> span(Expression limit, int hops) {
    Optional<Span> own = fixed(limit);
    if (own.isPresent() || hops == 0) {
      return own;
    }
    Expression bare = Syntax.bare(limit);
    List<Expression> parts = List.of();
    if (bare instanceof BinaryExpr sum && sum.getOperator().asString().matches("[-+]")) {
      TimeUnit unit =
          Syntax.mentions(sum, "nanoTime"::equals) ? TimeUnit.NANOSECONDS : TimeUnit.MILLISECONDS;
      boolean stated =
          Syntax.mentions(
              sum, name -> name.matches("nanoTime|currentTimeMillis|millis|milliseconds"));
      for (Expression part : List.of(sum.getRight(), sum.getLeft())) {
        Optional<Duration> added =
            stated ? inquiry.forecaster().timeOf(part, unit) : Optional.empty();
        if (added.isPresent()) {
          return Optional.of(new Span(part, added.get()));
        }
      }
      parts = List.of(sum.getLeft(), sum.getRight());
    } else if (bare instanceof MethodCallExpr call && call.getNameAsString().startsWith("plus")) {
      parts = call.getArguments();
    } else if (Variable.of(bare).isPresent()) {
      parts = Updates.assignedValues(Variable.of(bare).orElseThrow());
    }
    return parts.stream().flatMap(part -> span(part, hops - 1).stream()).findFirst();
  }

  /** {@code supplyAsync(() -> loop).get(5, SECONDS)}, here or around the call of its method. */
  private Optional<Span> timeoutAroundLoop() {
    List<Node> inside = new ArrayList<>(List.of(loop.statement()));
    inquiry.forEachCaller(loop.statement(), Route.HERE, (call, route) -> inside.add(call));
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
      Variable.of(name)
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
              && !call.getNameAsString().matches("(?i).*sleep.*|min|max|(plus|of|to)([A-Z].*)?")) {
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
        || (call.getNameAsString().equals("get") && Conduits.hasUnit(call, 0));
  }

  private Optional<Span> fixed(Expression code) {
    return inquiry.forecaster().timeOf(code, null).map(length -> new Span(code, length));
  }
}
