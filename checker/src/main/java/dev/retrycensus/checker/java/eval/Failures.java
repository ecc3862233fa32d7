package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.words.BoundWords;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the operation throw, so that a run goes by a catch clause. */
final class Failures {
  private static final Memo<Node, List<MethodCallExpr>> FIRST =
      new Memo<>(code -> operations(code, false));
  private static final Memo<Node, List<MethodCallExpr>> LATE =
      new Memo<>(code -> operations(code, true));

  private final Run run;

  /** The operations that throw when they are next called. */
  private List<MethodCallExpr> failing = List.of();

  private @Nullable CatchClause target;
  private final IdentityHashMap<TryStmt, List<Way>> ways = new IdentityHashMap<>();
  private final List<Node> calledInRound = new ArrayList<>();
  private Trace.@Nullable Round countedRound;

  /** {@code clause} is null where nothing fails. {@code late} lets the first operations succeed. */
  private record Way(@Nullable CatchClause clause, boolean late) {}

  Failures(Run run) {
    this.run = run;
  }

  /**
   * Runs a try statement's block, in which the operation fails if that is the way that was chosen.
   */
  <T> T during(TryStmt guarded, Supplier<T> block) {
    List<Way> all = ways.computeIfAbsent(guarded, this::waysThrough);
    Way way =
        all.size() == 1
            ? all.get(0)
            : all.get(run.choices.among(guarded, all.size(), Value.UNKNOWN));
    return way.clause() == null
        ? block.get()
        : armed((way.late() ? LATE : FIRST).of(guarded.getTryBlock()), way.clause(), block);
  }

  /** Runs a call that is followed. If it was to fail, then the operation in its callee does. */
  Value within(MethodCallExpr call, Node callee, Supplier<Value> body) {
    CatchClause clause = target;
    if (clause == null || !isFailing(call)) {
      return body.get();
    }
    Value result = armed(FIRST.of(callee), clause, body);
    if (!run.slice.leadsToSite(callee) && !Calls.waitsIn(callee)) {
      at(call);
    }
    return result;
  }

  /** Called for each call that is not followed. */
  void at(MethodCallExpr call) {
    CatchClause clause = target;
    // Once there is a reply, the attempt is over.
    boolean hasReply = run.trace.reply != null && run.trace.reply.isRead();
    // An operation among the arguments fails too, though they are not worked out.
    if (clause != null
        && !hasReply
        && failing.stream().anyMatch(one -> Syntax.contains(call, one))) {
      failing = List.of();
      Trace.Round round = run.round();
      if (round != null && !round.failed) {
        round.failed = true;
        run.trace.failures++;
      }
      throw new Jump.Thrown(Exceptions.ancestry(Exceptions.typesOf(clause).get(0)), null, call);
    }
  }

  /** Called for each statement that is not run. */
  void in(Statement skipped) {
    worked(skipped, !FIRST.of(skipped).isEmpty());
    for (MethodCallExpr call : failing) {
      if (Syntax.contains(skipped, call)) {
        at(call);
      }
    }
  }

  /** Counts a call whose answer is not known. */
  void answered(MethodCallExpr call) {
    worked(call, Operations.isOperation(call));
    if (!Objects.equals(countedRound, run.round())) {
      countedRound = run.round();
      calledInRound.clear();
    }
    calledInRound.add(call);
    run.trace.calls.merge(call, 1L, Long::sum);
  }

  /** Counts the last round's failure and calls again, for rounds that are skipped. */
  void repeatLastRound(long times) {
    run.trace.failures += run.trace.last().failed ? times : 0;
    if (Objects.equals(countedRound, run.trace.last())) {
      calledInRound.forEach(call -> run.trace.calls.merge(call, times, Long::sum));
    }
  }

  private void worked(Node code, boolean isWork) {
    Trace.Round round = run.round();
    if (round != null && isWork) {
      round.work.add(code);
    }
  }

  private boolean isFailing(MethodCallExpr call) {
    return failing.stream().anyMatch(one -> Code.isSame(one, call));
  }

  private <T> T armed(List<MethodCallExpr> operations, CatchClause clause, Supplier<T> code) {
    List<MethodCallExpr> before = failing;
    CatchClause outer = target;
    failing = operations;
    target = clause;
    try {
      return code.get();
    } finally {
      failing = before;
      target = outer;
    }
  }

  /** The likeliest first: a clause that holds the site, then one that leads on, then no failure. */
  private List<Way> waysThrough(TryStmt guarded) {
    List<MethodCallExpr> operations = FIRST.of(guarded.getTryBlock());
    List<Way> all = new ArrayList<>();
    List<Way> unlikely = new ArrayList<>();
    Loop loop = run.subject.repetition().loop();
    for (CatchClause clause :
        operations.isEmpty() ? List.<CatchClause>of() : guarded.getCatchClauses()) {
      if (!Exceptions.caughtBy(clause).stream().allMatch(BoundWords::isInterrupt)) {
        boolean leadsOn =
            (loop != null && Syntax.contains(loop.statement(), clause))
                ? loop.goesRound(clause)
                : run.choices.reachesMark(clause);
        List<Way> own = leadsOn ? all : unlikely;
        own.add(run.slice.leadsToSite(clause) ? 0 : own.size(), new Way(clause, false));
        if (leadsOn && LATE.of(guarded.getTryBlock()).size() != operations.size()) {
          unlikely.add(new Way(clause, true));
        }
      }
    }
    all.add(new Way(null, false));
    all.addAll(unlikely);
    return all;
  }

  /**
   * Those that can be the attempt. One that comes before a step or a wait only prepares it, unless
   * none comes after. The late ones are those after the count has been reset.
   */
  private static List<MethodCallExpr> operations(Node code, boolean late) {
    List<MethodCallExpr> calls = Operations.in(code);
    if (calls.isEmpty()) {
      calls =
          Branches.within(code, MethodCallExpr.class).stream().filter(Operations::mayFail).toList();
    }
    for (Expression event : Branches.within(code, Expression.class)) {
      Write write = Write.at(event).orElse(null);
      boolean passed =
          write == null
              ? event instanceof MethodCallExpr call && Operations.waits(call)
              : write.isStep() || (late && write.isReset());
      if (passed
          && Branches.enclosing(
                  event,
                  outer ->
                      (outer instanceof IfStmt || outer instanceof CatchClause)
                          && Syntax.contains(code, outer))
              .isEmpty()) {
        List<MethodCallExpr> after =
            calls.stream().filter(call -> Syntax.begin(call).isAfter(Syntax.end(event))).toList();
        calls = after.isEmpty() ? calls : after;
      }
    }
    return calls;
  }
}
