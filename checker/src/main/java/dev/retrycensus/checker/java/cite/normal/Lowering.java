package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.SwitchStmt;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.stmt.YieldStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lowers statements to a {@link Graph}. */
final class Lowering {
  /** The end of a function that throws, and of any whose caller makes nothing of how it ends. */
  static final String GIVES_UP = "gives-up";

  private static final int MOST_STEPS = 6_000;

  /** The code has more ways than are followed. */
  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** Where the value of an expression, or the result of a function, goes. */
  sealed interface Destination {
    record Into(Slot slot) implements Destination {}

    record Branch(Step yes, Step no) implements Destination {}

    record Nowhere() implements Destination {}
  }

  /**
   * One function, as it is inlined.
   *
   * @param outer that of the caller; for a lambda, that in which it stands
   * @param self the object that it is called on, unless that is {@code this}
   * @param guards how many try statements stand around its call
   */
  record Scope(
      Node function,
      @Nullable Scope outer,
      List<Shape> self,
      Map<Variable, Slot> locals,
      Destination result,
      Step after,
      int guards) {}

  private record Handler(List<String> types, Step entry) {}

  /** A try statement; {@code cleanup} is its finally block, if that bears on the retry. */
  private record Guard(List<Handler> handlers, @Nullable Statement cleanup) {}

  private record Exits(Step onBreak, Step onContinue, int guards) {}

  final Focus focus;
  final ExpressionLowering expressions;
  Scope scope;

  /**
   * Whether the code that is being lowered runs between two attempts, so that each of its waits
   * counts.
   */
  boolean isInRetry;

  private final IdentityHashMap<Node, Exits> exits = new IdentityHashMap<>();
  private final Step givesUp = new Step(Step.Kind.END, Shape.of(GIVES_UP), null);
  private final @Nullable Node retry;
  private List<Guard> guards = new ArrayList<>();
  private Step last;
  private int count;

  /**
   * @param retry the loop that makes the attempts, or the function that is one
   * @param answers whether the caller acts on what the function returns, or on that it does
   */
  Lowering(Graph graph, Node function, Focus focus, @Nullable Node retry, boolean answers) {
    this.focus = focus;
    this.retry = retry;
    last = graph.entry;
    Slot result = Slot.temporary("");
    boolean hasResult =
        answers
            && !(function instanceof MethodDeclaration method
                && !TypeNames.holdsSetting(Code.typeOf(method))
                && Branches.results(function).stream().noneMatch(focus.carries()));
    Step end =
        answers
            ? new Step(
                Step.Kind.END,
                hasResult ? Shape.of("returns", Shape.of(result)) : Shape.of("returns"),
                null)
            : givesUp;
    scope =
        new Scope(
            function,
            null,
            List.of(),
            new HashMap<>(),
            hasResult ? new Destination.Into(result) : new Destination.Nowhere(),
            end,
            0);
    expressions = new ExpressionLowering(this);
  }

  void lowerValue(Expression value) {
    isInRetry = true;
    expressions.deliver(value, scope.result());
    jump(scope.after());
  }

  /** Lowers a function in the place of its call. */
  void inline(Node function, List<Shape> self, Map<Variable, Slot> parameters, Destination result) {
    Scope caller = scope;
    scope = new Scope(function, caller, self, parameters, result, Step.label(), guards.size());
    body();
    resumeAt(scope.after());
    scope = caller;
  }

  /** A lambda or a callback may run or not, and what it throws does not come back. */
  void mayRun(Node function) {
    Step after = Step.label();
    Step start = Step.label();
    jump(Step.test(Shape.of("runs"), start, after));
    resumeAt(start);
    List<Guard> around = guards;
    guards = new ArrayList<>();
    inline(function, scope.self(), new HashMap<>(), new Destination.Nowhere());
    guards = around;
    continueAt(after);
  }

  void emit(Step step) {
    if (++count > MOST_STEPS) {
      throw new TooLarge();
    }
    last.next.add(step);
    last = step;
  }

  /** A step that may throw, into the catch clauses whose types pass the test. */
  void emitFallible(Step step, Predicate<String> mayCatch) {
    emit(step);
    Step onward = Step.label();
    step.next.add(onward);
    for (Handler handler : handlers()) {
      if (handler.types().stream().anyMatch(mayCatch)) {
        step.caught.add(String.join("|", new TreeSet<>(handler.types())));
        step.next.add(handler.entry());
      }
    }
    last = onward;
  }

  /** What follows can only be reached by a label. */
  void jump(Step to) {
    last.next.add(to);
    last = Step.label();
  }

  void resumeAt(Step label) {
    last = label;
  }

  void continueAt(Step label) {
    jump(label);
    resumeAt(label);
  }

  void statement(Statement statement) {
    if (statement instanceof ExpressionStmt simple) {
      if (Branches.givesResult(simple) && Syntax.parent(simple) instanceof LambdaExpr) {
        leave(Optional.of(simple.getExpression()));
      } else {
        expressions.deliver(simple.getExpression(), new Destination.Nowhere());
      }
    } else if (statement instanceof BlockStmt block) {
      block.getStatements().forEach(this::statement);
    } else if (statement instanceof IfStmt choice) {
      either(
          choice.getCondition(),
          () -> statement(choice.getThenStmt()),
          () -> choice.getElseStmt().ifPresent(this::statement));
    } else if (statement instanceof ReturnStmt exit) {
      leave(exit.getExpression());
    } else if (statement instanceof ThrowStmt thrown) {
      expressions.deliver(thrown.getExpression(), new Destination.Nowhere());
      raise(
          Program.typeOf(thrown.getExpression())
              .map(Exceptions::ancestry)
              .orElse(List.of("Exception", "Throwable")));
    } else if (statement instanceof TryStmt guarded) {
      guard(guarded);
    } else if (statement instanceof SwitchStmt choice) {
      select(choice, new Destination.Nowhere());
    } else if (statement instanceof SynchronizedStmt locked) {
      statement(locked.getBody());
    } else if (statement instanceof LabeledStmt labelled) {
      breakable(labelled.getStatement(), Step.label(), done -> statement(labelled.getStatement()));
    } else if (Syntax.isLoop(statement)) {
      repeat(new Loop(statement));
    } else if (statement.isBreakStmt() || statement.isContinueStmt()) {
      Exits target =
          Branches.targetOf(statement)
              .map(exits::get)
              .orElse(new Exits(scope.after(), scope.after(), guards.size()));
      unwind(target.guards());
      jump(statement.isBreakStmt() ? target.onBreak() : target.onContinue());
    }
  }

  void either(Expression condition, Runnable ifTrue, Runnable ifFalse) {
    Step yes = Step.label();
    Step no = Step.label();
    Step after = Step.label();
    expressions.deliver(condition, new Destination.Branch(yes, no));
    resumeAt(yes);
    ifTrue.run();
    jump(after);
    resumeAt(no);
    ifFalse.run();
    continueAt(after);
  }

  /** Goes to the clause that takes an exception of these types, or out. */
  void raise(List<String> types) {
    jump(
        handlers().stream()
            .filter(handler -> handler.types().stream().anyMatch(types::contains))
            .findFirst()
            .map(Handler::entry)
            .orElse(givesUp));
  }

  /** {@code result} takes the value of a switch expression. */
  void select(SwitchNode choice, Destination result) {
    Shape selector = expressions.value(choice.getSelector());
    breakable(
        (Node) choice,
        Step.label(),
        done -> {
          List<Step> starts = choice.getEntries().stream().map(entry -> Step.label()).toList();
          Step otherwise = done;
          for (int i = 0; i < starts.size(); i++) {
            otherwise = choice.getEntry(i).getLabels().isEmpty() ? starts.get(i) : otherwise;
            for (Expression label : choice.getEntry(i).getLabels()) {
              Step onward = Step.label();
              jump(
                  Step.test(
                      Shapes.binary(BinaryExpr.Operator.EQUALS, selector, expressions.value(label))
                          .from(List.of(label)),
                      starts.get(i),
                      onward));
              resumeAt(onward);
            }
          }
          jump(otherwise);
          for (int i = 0; i < starts.size(); i++) {
            continueAt(starts.get(i));
            entry(choice.getEntry(i), result, done);
          }
        });
  }

  private void entry(SwitchEntry entry, Destination result, Step done) {
    for (Statement statement : entry.getStatements()) {
      List<Statement> parts =
          statement instanceof BlockStmt block ? block.getStatements() : List.of(statement);
      for (Statement part : parts) {
        if (Branches.givesResult(part) && !part.isReturnStmt()) {
          expressions.deliver(
              part instanceof YieldStmt exit
                  ? exit.getExpression()
                  : part.asExpressionStmt().getExpression(),
              result);
          jump(done);
        } else {
          statement(part);
          part.findAll(YieldStmt.class)
              .forEach(
                  inner -> emit(new Step(Step.Kind.EFFECT, expressions.asWritten(part), null)));
        }
      }
    }
    if (entry.getType() != SwitchEntry.Type.STATEMENT_GROUP) {
      jump(done);
    }
  }

  /** Lowers the function of the current scope. */
  void body() {
    boolean was = isInRetry;
    isInRetry |= Code.isSame(scope.function(), retry);
    focus.lowered().add(scope.function());
    Branches.body(scope.function()).ifPresent(this::statement);
    jump(scope.after());
    isInRetry = was;
  }

  private void leave(Optional<Expression> result) {
    result.ifPresent(value -> expressions.deliver(value, scope.result()));
    unwind(Math.min(scope.guards(), guards.size()));
    jump(scope.after());
  }

  private void breakable(Node statement, Step onContinue, Consumer<Step> content) {
    Step done = Step.label();
    Exits outer = exits.put(statement, new Exits(done, onContinue, guards.size()));
    content.accept(done);
    exits.put(statement, outer);
    continueAt(done);
  }

  private void repeat(Loop loop) {
    Statement statement = loop.statement();
    statement
        .toForStmt()
        .ifPresent(
            counted ->
                counted
                    .getInitialization()
                    .forEach(first -> expressions.deliver(first, new Destination.Nowhere())));
    Shape items =
        statement instanceof ForEachStmt each ? expressions.value(each.getIterable()) : null;
    Step top = Step.label();
    Step start = Step.label();
    Step again = Step.label();
    boolean was = isInRetry;
    isInRetry |= Code.isSame(statement, retry);
    breakable(
        statement,
        again,
        done -> {
          jump(statement.isDoStmt() ? start : top);
          resumeAt(top);
          if (items != null) {
            jump(Step.test(Shape.of("more", items), start, done));
          }
          loop.condition()
              .ifPresent(
                  condition -> expressions.deliver(condition, new Destination.Branch(start, done)));
          continueAt(start);
          if (items != null) {
            expressions.set(
                expressions.declare(statement.asForEachStmt().getVariableDeclarator()),
                Shape.fresh("item", List.of(items)),
                statement.asForEachStmt().getIterable());
          }
          // A retry with no wait has no other effect to show that it goes round.
          if (Code.isSame(statement, retry)) {
            emit(new Step(Step.Kind.EFFECT, Shape.of(Rewriting.ROUND), null));
          }
          statement(loop.body());
          continueAt(again);
          statement
              .toForStmt()
              .ifPresent(
                  counted ->
                      counted
                          .getUpdate()
                          .forEach(step -> expressions.deliver(step, new Destination.Nowhere())));
          jump(top);
        });
    isInRetry = was;
  }

  private void guard(TryStmt guarded) {
    Statement cleanup =
        guarded
            .getFinallyBlock()
            .filter(
                block ->
                    focus.marks().contains(block)
                        || Pacing.isIn(block)
                        || !Branches.within(block, ReturnStmt.class).isEmpty()
                        || !Branches.within(block, ContinueStmt.class).isEmpty())
            .orElse(null);
    List<Handler> handlers =
        guarded.getCatchClauses().stream()
            .map(clause -> new Handler(Exceptions.caughtBy(clause), Step.label()))
            .toList();
    Handler rethrows = new Handler(List.of("Throwable"), Step.label());
    Step after = Step.label();
    guards.add(new Guard(cleanup == null ? List.of() : List.of(rethrows), cleanup));
    guards.add(new Guard(handlers, null));
    guarded
        .getResources()
        .forEach(resource -> expressions.deliver(resource, new Destination.Nowhere()));
    statement(guarded.getTryBlock());
    guards.remove(guards.size() - 1);
    for (int i = 0; i < handlers.size(); i++) {
      jump(after);
      resumeAt(handlers.get(i).entry());
      expressions.declare(guarded.getCatchClauses().get(i).getParameter());
      statement(guarded.getCatchClauses().get(i).getBody());
    }
    guards.remove(guards.size() - 1);
    if (cleanup != null) {
      jump(after);
      resumeAt(rethrows.entry());
      statement(cleanup);
      raise(List.of("Exception", "Throwable"));
    }
    continueAt(after);
    if (cleanup != null) {
      statement(cleanup);
    }
  }

  /** Lowers the finally blocks that a jump passes. */
  private void unwind(int depth) {
    List<Guard> all = guards;
    for (int i = all.size() - 1; i >= depth; i--) {
      guards = new ArrayList<>(all.subList(0, i));
      Optional.ofNullable(all.get(i).cleanup()).ifPresent(this::statement);
    }
    guards = all;
  }

  /** The nearest first, up to one that takes everything. */
  private List<Handler> handlers() {
    List<Handler> handlers = new ArrayList<>();
    for (int i = guards.size() - 1; i >= 0; i--) {
      for (Handler handler : guards.get(i).handlers()) {
        handlers.add(handler);
        if (handler.types().contains("Throwable") || handler.types().contains("Exception")) {
          return handlers;
        }
      }
    }
    return handlers;
  }
}
