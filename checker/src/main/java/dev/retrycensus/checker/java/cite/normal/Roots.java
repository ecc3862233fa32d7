package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ThrowStmt;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Repetition;
import dev.retrycensus.checker.java.flow.Repetitions;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The functions from which the graphs of a site's slice start. */
final class Roots {
  private static final int MOST_CALLERS = 8;
  private static final int MOST_ROOTS = 24;
  private static final int MOST_HOPS = 2;

  /**
   * @param retry the loop that makes the attempts, or the function that is one
   * @param answers whether its caller acts on how it ends
   * @param isRepetition false for one that only counts if no other has it inlined
   */
  record Root(
      Node function,
      @Nullable Node retry,
      boolean answers,
      Graph.Detours detours,
      boolean isRepetition) {}

  private final Slice slice;
  private final Predicate<Node> isOwnCall;
  private final Set<Node> marks = Syntax.identitySet();
  private final List<Root> roots = new ArrayList<>();

  private Roots(Slice slice, Predicate<Node> isOwnCall) {
    this.slice = slice;
    this.isOwnCall = isOwnCall;
    marks.add(slice.site());
  }

  /** The code that repeats the site, tests its count, and limits or waits for its value. */
  static Roots of(Slice slice, Predicate<Node> isOwnCall) {
    Roots roots = new Roots(slice, isOwnCall);
    roots.addAll();
    return roots;
  }

  /** The site's own function alone. */
  static Roots around(Slice slice) {
    Roots roots = new Roots(slice, call -> true);
    roots.addAround((Expression) slice.site());
    return roots;
  }

  private void addAll() {
    boolean repeats = slice.form() != Form.WRITE;
    for (Repetition repetition :
        repeats ? Repetitions.of(slice, isOwnCall) : List.of(Repetitions.unseen(slice))) {
      marks.addAll(repetition.marks());
      switch (repetition.kind()) {
        case LOOP ->
            roots.add(
                new Root(
                    repetition.function(),
                    repetition.scope(),
                    false,
                    Graph.Detours.OUTSIDE_LOOP,
                    true));
        case REENTRY ->
            roots.add(
                new Root(
                    repetition.function(), repetition.function(), false, Graph.Detours.NONE, true));
        case UNSEEN -> {
          if (repeats) {
            addCallers(repetition.function(), repetition.function(), 1, 2);
            addSiblings(repetition.function());
          }
          roots.add(alone(repetition.function()));
        }
      }
    }
    for (ValueFlow.Step step : slice.steps()) {
      Node user = Syntax.parent(step.value());
      boolean limits =
          (user instanceof BinaryExpr test && Term.isOrder(test))
              || (user instanceof MethodCallExpr call
                  && PassThroughCalls.takesLeast(call.getNameAsString()));
      if (limits && step.entry() == null && isNear(step)) {
        addAround(step.value());
      }
    }
    slice.waits().stream()
        .map(ValueFlow.Step::outermost)
        .filter(this::isNear)
        .forEach(wait -> addAround(wait.value()));
  }

  Set<Node> marks() {
    return marks;
  }

  List<Root> outermostFirst() {
    Set<Node> seen = Syntax.identitySet();
    return roots.stream()
        .sorted(Comparator.comparing(root -> !root.isRepetition()))
        .filter(
            root ->
                seen.add(
                    root.isRepetition() ? Objects.requireNonNull(root.retry()) : root.function()))
        .limit(MOST_ROOTS)
        .toList();
  }

  /** Further on, a delay has gone through some class that holds the times of others too. */
  private boolean isNear(ValueFlow.Step step) {
    return slice.form() == Form.READ
        || step.hops() <= MOST_HOPS
        || Code.isSame(Member.of(step.value()).type(), Member.of(slice.site()).type());
  }

  private void addAround(Expression code) {
    if (!Operations.isInMessage(code)
        && Branches.function(code).isPresent()
        && isOwnCall.test(code)) {
      Repetition around = Repetitions.around(code);
      roots.add(
          around.loop() == null
              ? alone(around.function())
              : new Root(
                  around.function(), around.scope(), false, Graph.Detours.OUTSIDE_LOOP, false));
    }
  }

  /**
   * A function that waits or returns a delay paces its caller. One that schedules a task only
   * starts a retry.
   */
  private Root alone(Node function) {
    boolean answers =
        Branches.results(function).stream().anyMatch(slice::carries)
            || (function instanceof MethodDeclaration method
                && TypeNames.isBoolean(Code.typeOf(method)))
            || Branches.within(function, MethodCallExpr.class).stream()
                .anyMatch(call -> Words.of(call.getNameAsString()).has("sleep"))
            || Branches.within(function, ThrowStmt.class).stream()
                .anyMatch(Operations::dependsOnAmount);
    return new Root(
        function, function, answers, answers ? Graph.Detours.NONE : Graph.Detours.OPAQUE, false);
  }

  /**
   * A caller may test the count before it calls. A private method is no hop, so that extracting one
   * moves nothing out of sight.
   */
  private void addCallers(Node function, Node retry, int hops, int privateHops) {
    if (!((function instanceof LambdaExpr ? Repetitions.memberOf(function) : function)
        instanceof MethodDeclaration method)) {
      return;
    }
    if (!Code.isSame(method, function)) {
      addCallers(method, retry, hops, privateHops);
      roots.add(outer(method, retry));
      return;
    }
    List<Node> calls =
        Program.callers(method).calls().stream()
            .filter(call -> !call.byNameAlone() && isOwnCall.test(call.node()))
            .map(Callers.Call::node)
            .toList();
    if ((method.isPrivate() ? privateHops : hops) == 0
        || calls.size() > MOST_CALLERS
        || slice.counter().filter(Counter::isLocal).isPresent()) {
      return;
    }
    for (Node call : calls) {
      Node caller = Branches.function(call).orElse(null);
      if (caller != null && marks.add(call)) {
        addCallers(
            caller,
            retry,
            hops - (method.isPrivate() ? 0 : 1),
            privateHops - (method.isPrivate() ? 1 : 0));
        roots.add(outer(caller, retry));
      }
    }
  }

  private Root outer(Node function, Node retry) {
    boolean answers = Branches.results(function).stream().anyMatch(slice::carries);
    return new Root(function, retry, answers, Graph.Detours.OPAQUE, false);
  }

  /** A library that asks a strategy how long to wait asks it first whether to retry at all. */
  private void addSiblings(Node function) {
    if (function instanceof MethodDeclaration strategy && !strategy.isPrivate()) {
      Repetitions.questionsBeside(strategy).forEach(question -> roots.add(alone(question)));
    }
  }
}
