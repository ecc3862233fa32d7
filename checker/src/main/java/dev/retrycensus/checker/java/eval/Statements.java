package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithStatements;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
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
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements. In the retry it skips those outside the slice, though an operation in one may
 * throw.
 */
final class Statements {
  private static final int MOST_INNER_ROUNDS = 2_000;

  private final Run run;

  /**
   * How a statement ended, if not by going on to the next: by a return, a yield, a break or a
   * continue.
   */
  record Exit(Statement by, Value value) {}

  Statements(Run run) {
    this.run = run;
  }

  /** Runs a loop, after the statements of the slice that come before it within {@code start}. */
  void upTo(Node loop, Node start, Frame frame) {
    Deque<Node> way = new ArrayDeque<>();
    for (Node outer = loop;
        !Code.isSame(outer, start);
        outer = outer.getParentNode().orElseThrow()) {
      way.push(outer);
    }
    for (Node inner : way) {
      if (Syntax.parent(inner) instanceof NodeWithStatements<?> block) {
        block.getStatements().stream()
            .takeWhile(before -> !Code.isSame(before, inner))
            .forEach(before -> run(before, frame));
      }
    }
    run((Statement) loop, frame);
  }

  @Nullable Exit run(Statement statement, Frame frame) {
    if (frame.isRetry() && !run.slice.keeps(statement)) {
      run.failures.in(statement);
      return null;
    }
    if (!frame.isRetry() && isIdleInSetup(statement)) {
      return null;
    }
    run.step();
    if (statement instanceof ExpressionStmt simple) {
      Value value = run.expressions.evaluate(simple.getExpression(), frame);
      return Branches.givesResult(simple) ? new Exit(simple, value) : null;
    } else if (statement instanceof BlockStmt block) {
      return runAll(block.getStatements(), frame);
    } else if (statement instanceof IfStmt choice) {
      return choose(choice, frame);
    } else if (statement instanceof ReturnStmt exit) {
      return new Exit(
          exit,
          exit.getExpression()
              .map(result -> run.expressions.evaluate(result, frame))
              .orElse(Value.UNKNOWN));
    } else if (statement instanceof YieldStmt exit) {
      return new Exit(exit, run.expressions.evaluate(exit.getExpression(), frame));
    } else if (statement instanceof ThrowStmt thrown) {
      throw exception(thrown, frame);
    } else if (statement instanceof TryStmt guarded) {
      return guard(guarded, frame);
    } else if (statement instanceof SwitchStmt choice) {
      return unlessBreaks(select(choice, frame), choice);
    } else if (statement instanceof LabeledStmt labelled) {
      return unlessBreaks(run(labelled.getStatement(), frame), labelled.getStatement());
    } else if (statement instanceof SynchronizedStmt locked) {
      return run(locked.getBody(), frame);
    } else if (Syntax.isLoop(statement)) {
      return unlessBreaks(
          statement instanceof ForEachStmt each
              ? walk(each, frame)
              : repeat(new Loop(statement), frame),
          statement);
    }
    return statement.isBreakStmt() || statement.isContinueStmt()
        ? new Exit(statement, Value.UNKNOWN)
        : null;
  }

  /** Runs the entries of a switch from the one that its selector picks. */
  @Nullable Exit select(SwitchNode choice, Frame frame) {
    Value selector = run.expressions.evaluate(choice.getSelector(), frame);
    List<SwitchEntry> entries = choice.getEntries();
    if (!selector.isKnown() && !frame.isRetry()) {
      return giveUpOn((Node) choice, selector, frame);
    }
    Trace.Round round = run.round();
    if (round != null && Code.isSame(choice, run.subject.slice().site())) {
      round.passedSite = true;
    }
    for (int i = entryFor(choice, selector, frame); i < entries.size(); i++) {
      Exit exit = runAll(entries.get(i).getStatements(), frame);
      if (exit != null || entries.get(i).getType() != SwitchEntry.Type.STATEMENT_GROUP) {
        return exit;
      }
    }
    return null;
  }

  /** Past the last if none is picked. */
  private int entryFor(SwitchNode choice, Value selector, Frame frame) {
    List<SwitchEntry> entries = choice.getEntries();
    boolean steered =
        frame.isRetry()
            && run.plan.has(Plan.Option.STEER)
            && !selector.moves()
            && entries.stream().anyMatch(run.slice::leadsToSite);
    if ((!selector.isKnown() || steered) && !entries.isEmpty()) {
      List<Integer> likeliest =
          IntStream.range(0, entries.size())
              .boxed()
              .sorted(Comparator.comparing(i -> !run.slice.leadsToSite(entries.get(i))))
              .toList();
      if (steered && selector.isKnown()) {
        run.choices.assume(
            Code.text(choice.getSelector()) + " picks the site's case", (Node) choice);
      }
      return likeliest.get(
          steered ? 0 : run.choices.among((Node) choice, entries.size(), selector));
    }
    if (!selector.moves()) {
      run.trace.went((Node) choice, true);
    }
    int fallback = entries.size();
    for (int i = 0; i < entries.size(); i++) {
      fallback = entries.get(i).getLabels().isEmpty() ? i : fallback;
      for (Expression label : entries.get(i).getLabels()) {
        if (label instanceof TypePatternExpr pattern
            && Boolean.TRUE.equals(
                run.expressions
                    .matches(selector, pattern.getType(), Optional.of(pattern.getName()))
                    .content())) {
          return i;
        }
        Value wanted =
            selector.content() instanceof Value.Named
                ? Value.of(new Value.Named(Syntax.nameOf(label)))
                : run.expressions.evaluate(label, frame);
        if (Boolean.TRUE.equals(
            run.expressions
                .operators
                .apply(label, BinaryExpr.Operator.EQUALS, selector, wanted)
                .content())) {
          return i;
        }
      }
    }
    return fallback;
  }

  private @Nullable Exit runAll(List<Statement> statements, Frame frame) {
    for (Statement statement : statements) {
      Exit exit = run(statement, frame);
      if (exit != null) {
        return exit;
      }
    }
    return null;
  }

  private @Nullable Exit choose(IfStmt choice, Frame frame) {
    Value condition = run.expressions.test(choice.getCondition(), frame);
    if (!(condition.content() instanceof Boolean truth)) {
      return giveUpOn(choice, condition, frame);
    }
    Statement branch = truth ? choice.getThenStmt() : choice.getElseStmt().orElse(null);
    Exit exit = branch == null ? null : run(branch, frame);
    // A cap that is returned in the place of the site's value stands for it.
    return exit != null && condition.has(Trait.SITE) && exit.value().amount() != null
        ? new Exit(exit.by(), exit.value().with(Trait.SITE))
        : exit;
  }

  /** A setting is not worked out by guessing: what the code may write or return is unknown. */
  private @Nullable Exit giveUpOn(Node code, Value because, Frame frame) {
    Value unknown = because.holding(null);
    Write.in(code).stream()
        .filter(write -> !write.code().isMethodCallExpr())
        .forEach(write -> run.variables.store(write.target(), new Cell(unknown), frame));
    return Branches.within(code, ReturnStmt.class).stream()
        .findFirst()
        .map(exit -> new Exit(exit, unknown))
        .orElse(null);
  }

  private @Nullable Exit repeat(Loop loop, Frame frame) {
    boolean isRoot = isRoot(loop, frame);
    ForStmt counted = loop.statement().toForStmt().orElse(null);
    if (counted != null) {
      counted.getInitialization().forEach(first -> run.expressions.evaluate(first, frame));
    }
    int open = run.choices.asked();
    int waits = run.waits.count();
    for (int round = 0; ; round++) {
      int openInCondition = run.choices.asked();
      Value condition =
          round == 0 && loop.statement().isDoStmt()
              ? Value.of(true)
              : loop.condition()
                  .map(test -> run.expressions.test(test, frame))
                  .orElse(Value.of(true));
      if (!(condition.content() instanceof Boolean goesOn)
          || (round >= MOST_INNER_ROUNDS && !isRoot)) {
        run.waits.cutShort(waits, condition);
        return giveUpOn(loop.statement(), condition, frame);
      }
      // How often an inner loop goes round is not known where its code leaves something open.
      boolean isCounted =
          condition.moves() && waits != run.waits.count() && openInCondition == run.choices.asked();
      if (!goesOn || (!isRoot && round > 0 && open != run.choices.asked() && !isCounted)) {
        return null;
      }
      Exit exit = round(loop, frame);
      if (exit != null) {
        return exit;
      }
      if (counted != null) {
        counted.getUpdate().forEach(step -> run.expressions.evaluate(step, frame));
      }
    }
  }

  private @Nullable Exit walk(ForEachStmt each, Frame frame) {
    Loop loop = new Loop(each);
    Value given = run.expressions.evaluate(each.getIterable(), frame);
    Value items =
        run.trace.reply == null
            ? given
            : HeaderReads.itemsOf(each, given, run.trace.reply, run.subject.slice().site());
    Value.Holder list = items.content() instanceof Value.Holder known ? known : null;
    if (list == null && !frame.isRetry()) {
      return giveUpOn(each, items, frame);
    }
    for (int i = 0;
        list == null ? takesUnknownItem(each, i, isRoot(loop, frame)) : i < list.cells().size();
        i++) {
      Value item =
          list == null
              ? Value.outcome(null)
              : Holders.element(
                  run,
                  each.getIterable(),
                  items,
                  isRoot(loop, frame) ? Value.of(i).with(Trait.VARYING) : Value.of(i));
      boolean isSite = Code.isSame(each.getIterable(), run.subject.slice().site());
      frame.locals.put(
          Variable.declaredBy(each.getVariableDeclarator()),
          new Cell(isSite ? item.with(Trait.SITE) : item));
      Exit exit = round(loop, frame);
      if (exit != null) {
        return exit;
      }
    }
    return null;
  }

  /**
   * How many items there are is a limit on the retry's own loop. An inner one takes none, or one.
   */
  private boolean takesUnknownItem(ForEachStmt each, int index, boolean isRoot) {
    Value question = isRoot ? Value.UNKNOWN.with(Trait.VARYING) : Value.UNKNOWN;
    return (isRoot || index == 0)
        && (run.choices.among(each.getIterable(), 2, question) == 0) == run.slice.leadsToSite(each);
  }

  private @Nullable Exit round(Loop loop, Frame frame) {
    if (isRoot(loop, frame)) {
      run.beginRound();
      run.trace.last().passedSite |=
          loop.statement() instanceof ForEachStmt each
              && Code.isSame(each.getIterable(), run.subject.slice().site());
    }
    Exit exit = run(loop.body(), frame);
    return exit != null && exit.by().isContinueStmt() && targets(exit, loop.statement())
        ? null
        : exit;
  }

  private boolean isRoot(Loop loop, Frame frame) {
    return frame.isRetry() && Code.isSame(loop.statement(), run.subject.repetition().scope());
  }

  private @Nullable Exit guard(TryStmt guarded, Frame frame) {
    Exit exit = null;
    Jump.Thrown escaping = null;
    try {
      exit = catching(guarded, frame);
    } catch (Jump.Thrown thrown) {
      escaping = thrown;
    }
    Exit overriding = guarded.getFinallyBlock().map(block -> run(block, frame)).orElse(null);
    if (overriding == null && escaping != null) {
      throw escaping;
    }
    return overriding == null ? exit : overriding;
  }

  private @Nullable Exit catching(TryStmt guarded, Frame frame) {
    try {
      Supplier<Optional<Exit>> block = () -> Optional.ofNullable(run(guarded.getTryBlock(), frame));
      return (frame.isRetry() ? run.failures.during(guarded, block) : block.get()).orElse(null);
    } catch (Jump.Thrown thrown) {
      CatchClause clause =
          guarded.getCatchClauses().stream()
              .filter(one -> Exceptions.caughtBy(one).stream().anyMatch(thrown.types::contains))
              .findFirst()
              .orElseThrow(() -> thrown);
      frame.locals.put(
          Variable.declaredBy(clause.getParameter()),
          new Cell(Value.outcome(null).holding(thrown)));
      run.waits.caught(thrown, clause);
      return run(clause.getBody(), frame);
    }
  }

  private Jump.Thrown exception(ThrowStmt thrown, Frame frame) {
    Expression code = Syntax.bare(thrown.getExpression());
    if ((code.isNameExpr() || run.slice.leadsToSite(code))
        && run.expressions.evaluate(code, frame).content() instanceof Jump.Thrown again) {
      return again;
    }
    return new Jump.Thrown(
        Program.typeOf(code).map(Exceptions::ancestry).orElse(List.of("Exception", "Throwable")),
        null,
        thrown);
  }

  /** Checks of arguments, logging and other calls for their effects give no setting its value. */
  private static boolean isIdleInSetup(Statement statement) {
    if (statement instanceof IfStmt check) {
      return !check.hasElseBranch()
          && (Branches.last(check.getThenStmt()).isThrowStmt()
              || Branches.within(check.getThenStmt(), Statement.class).stream()
                  .allMatch(inner -> inner.isBlockStmt() || isIdleInSetup(inner)));
    }
    return statement instanceof ExpressionStmt simple
        && !Branches.givesResult(simple)
        && simple.getExpression() instanceof MethodCallExpr call
        && !Invocations.configures(call);
  }

  private static @Nullable Exit unlessBreaks(@Nullable Exit exit, Statement left) {
    return exit != null && exit.by().isBreakStmt() && targets(exit, left) ? null : exit;
  }

  private static boolean targets(Exit exit, Statement statement) {
    return Code.isSame(Branches.targetOf(exit.by()).orElse(null), statement);
  }
}
