package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.LoopWords;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules by which a loop that has the signs of a retry is none. In doubt, there is no rule. */
final class LookAlikes {
  private final Loop loop;
  private final boolean countsAttempts;
  private final WayRound round;

  /** {@code countsAttempts} says whether the header speaks of retries. */
  LookAlikes(Loop loop, boolean countsAttempts) {
    this.loop = loop;
    this.countsAttempts = countsAttempts;
    this.round = new WayRound(loop);
  }

  @Nullable Rule afterException(TryStmt attempt) {
    List<CatchClause> handlers = AfterException.handlers(loop, attempt);
    if (handlers.stream().allMatch(this::endsLoop)) {
      return AfterResult.retries(loop, countsAttempts) ? afterResult() : Rule.ENDS_ON_FAILURE;
    }
    if (new Polls(loop).onlyWaits(attempt)) {
      return Rule.POLL;
    }
    if (countsAttempts || AfterException.saysRetry(loop, attempt)) {
      return null;
    }
    if (Items.takesNextJob(loop)
        && !AfterException.endsOnEachSuccess(loop, attempt)
        && !Items.handsBack(loop, handlers)) {
      return Rule.DIFFERENT_ITEMS;
    }
    if (Calls.waitsIn(loop.body())) {
      return null;
    }
    if (Items.walksLinks(loop) && Syntax.mentions(loop.body(), LoopWords::leadsUp)) {
      return Rule.WALK;
    }
    // What is sent to each item in turn may be one request that fails over.
    boolean sends =
        Operations.in(attempt.getTryBlock()).stream()
            .anyMatch(call -> LoopWords.sends(call.getNameAsString()));
    return (!sends && Items.drainsQueue(loop, handlers) && !Items.handsBack(loop, handlers))
            || (!loop.tests().stream().allMatch(Expression::isBooleanLiteralExpr)
                && handlers.stream().allMatch(Items::movesOn))
        ? Rule.DIFFERENT_ITEMS
        : null;
  }

  /** A call in the handler may set a field again, which the graph does not show. */
  private boolean endsLoop(CatchClause handler) {
    return !round.follows(handler)
        && (Operations.in(handler).isEmpty()
            || Write.in(handler).stream()
                .allMatch(
                    write -> write.variable().filter(flag -> !flag.outlivesCall()).isPresent()));
  }

  @Nullable Rule afterResult() {
    if (AfterResult.spins(loop)) {
      return Rule.COMPARE_AND_SET;
    }
    if (Items.walksLinks(loop) || Items.probesPositions(loop) || followsItsAnswers()) {
      return Rule.WALK;
    }
    Polls polls = new Polls(loop);
    if (polls.watchesState()) {
      return Rule.POLL;
    }
    if (countsAttempts) {
      return null;
    }
    if (polls.awaitsLock() && !Syntax.says(loop.body(), LoopWords::saysRetry)) {
      return Rule.LOCK;
    }
    if (AfterResult.repeatsOnFailure(loop) || AfterResult.returnsOnSuccess(loop)) {
      return null;
    }
    return movesCursor() && goesOnOnlyAfterSuccess()
        ? Rule.ENDS_ON_FAILURE
        : Items.takesNextJob(loop) ? Rule.DIFFERENT_ITEMS : null;
  }

  /** Each round passes {@code if (!ok) throw}, and nothing after that speaks of a failure. */
  private boolean goesOnOnlyAfterSuccess() {
    return loop.findOwn(IfStmt.class).stream()
        .filter(choice -> Code.isSame(Syntax.parent(choice), loop.body()))
        .filter(
            choice ->
                Stream.of(true, false)
                    .anyMatch(
                        value ->
                            round.leaves(choice, value)
                                && isPlainFailure(choice.getCondition(), value)))
        .anyMatch(
            choice ->
                loop.findOwn(ContinueStmt.class).isEmpty()
                    && loop.findOwn(Statement.class).stream()
                        .filter(later -> Syntax.begin(later).isAfter(Syntax.end(choice)))
                        .noneMatch(
                            later ->
                                ResultChecks.namesFailure(later)
                                    || Syntax.says(later, LoopWords::saysRetry)));
  }

  /** The round gives a new value to what one of its calls is passed. */
  private boolean movesCursor() {
    return Write.in(loop.body()).stream()
        .map(write -> Syntax.nameOf(write.target()))
        .anyMatch(
            cursor ->
                round.calls().stream()
                    .flatMap(call -> call.getArguments().stream())
                    .anyMatch(given -> Syntax.mentions(given, cursor::equals)));
  }

  private static boolean isPlainFailure(Expression test, boolean value) {
    List<Term> terms = Term.of(test, value);
    return terms.size() == 1
        && LoopWords.saysSuccess(Syntax.nameOf(terms.get(0).atom()))
        && !terms.get(0).holds();
  }

  /**
   * With no pause and no count, what the condition tests is looked up from its own last value, as a
   * parent is from its child.
   */
  private boolean followsItsAnswers() {
    return !Calls.waitsIn(loop.body())
        && Write.in(loop.statement()).stream().noneMatch(Write::isStep)
        && !AfterResult.repeatsOnFailure(loop)
        && round.terms().stream()
            .noneMatch(
                term ->
                    AfterFailure.meansFailure(term)
                        || (ResultChecks.denies(term.atom()) != term.holds()
                            && Syntax.mentions(term.atom(), LoopWords::saysRetry)))
        && loop.condition().stream()
            .flatMap(test -> test.findAll(NameExpr.class).stream())
            .anyMatch(this::comesFromItself);
  }

  private boolean comesFromItself(NameExpr tested) {
    Set<String> sources = new HashSet<>();
    Deque<Expression> pending = new ArrayDeque<>(round.valuesOf(tested));
    while (!pending.isEmpty()) {
      for (NameExpr name : pending.remove().findAll(NameExpr.class)) {
        if (sources.add(name.getNameAsString())) {
          pending.addAll(round.valuesOf(name));
        }
      }
    }
    return sources.contains(tested.getNameAsString());
  }
}
