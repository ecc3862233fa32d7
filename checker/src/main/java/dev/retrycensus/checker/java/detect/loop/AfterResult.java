package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.SwitchStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.ReentryWords;
import java.util.List;
import java.util.stream.Stream;

/** A loop that looks at what an operation answered, and goes round again if that was a failure. */
final class AfterResult {

  private AfterResult() {}

  static boolean retries(Loop loop, boolean countsAttempts) {
    if (!attemptsSomething(loop)) {
      return false;
    }
    if (countsAttempts) {
      return endsOnResult(loop)
          || loop.condition().filter(AfterResult::hasSecondTest).isPresent()
          || loop.tests().stream().anyMatch(AfterResult::deniesWork);
    }
    return repeatsOnFailure(loop)
        || announcesRetry(loop)
        || (endsOnResult(loop) && (decidesByRetry(loop) || judgesResult(loop)));
  }

  private static boolean judgesResult(Loop loop) {
    boolean pauses = pauses(loop);
    boolean fixed = Rounds.areFixed(loop);
    boolean counted = Rounds.areCounted(loop);
    return switchesOnStatus(loop)
        || (checksOutcome(loop) && (fixed || pauses))
        || (fixed && pauses && exitsOnAction(loop))
        || (counted && returnsOnSuccess(loop))
        || returnsOnceItWorked(loop)
        || goesRoundToRetry(loop)
        || (Rounds.areAlike(loop) && exitsOnAnswer(loop))
        || (((counted && pauses) || Rounds.areAlike(loop))
            && exitConditions(loop).anyMatch(ResultChecks::attempts));
  }

  /** The loop's own condition says that the last attempt failed. */
  static boolean repeatsOnFailure(Loop loop) {
    return loop.tests().stream()
        .flatMap(ResultChecks::withAlternatives)
        .anyMatch(
            test ->
                (operationFails(test) && pauses(loop))
                    || asksAnew(test)
                    || answerFailed(loop, test));
  }

  /** {@code !client.connect()}, {@code !segment.destroy(grace)}. */
  private static boolean operationFails(Expression test) {
    return Syntax.bare(test) instanceof UnaryExpr not
        && (ResultChecks.attempts(not.getExpression())
            || (Syntax.bare(not.getExpression()) instanceof MethodCallExpr call
                && call.getArguments().isNonEmpty()
                && acts(call)
                && !LoopWords.looksAtState(call.getNameAsString())));
  }

  /** {@code !journal.shutdown().isSuccess()}: the test holds both the attempt and its outcome. */
  private static boolean asksAnew(Expression test) {
    return ResultChecks.meansFailure(test)
        && Branches.within(test, MethodCallExpr.class).stream()
            .anyMatch(
                call ->
                    Operations.isOperation(call)
                        && !LoopWords.looksAtState(call.getNameAsString())
                        && !LoopWords.saysOutcome(call.getNameAsString()));
  }

  /** {@code page = read(at); if (page != null) return page}. */
  private static boolean exitsOnAnswer(Loop loop) {
    return loop.findOwn(IfStmt.class).stream()
        .anyMatch(
            choice ->
                choice.getCondition() instanceof BinaryExpr test
                    && test.getRight().isNullLiteralExpr()
                    && Program.variable(test.getLeft()).stream()
                        .flatMap(answer -> answer.values().stream())
                        .anyMatch(
                            value ->
                                Syntax.contains(loop.body(), value)
                                    && value instanceof MethodCallExpr call
                                    && Operations.isOperation(call))
                    && Branches.taken(choice, !ResultChecks.denies(test))
                        .filter(branch -> loop.isExit(Branches.last(branch)))
                        .isPresent());
  }

  /** {@code !reply.isOk()}, or {@code !rest.isEmpty()} after {@code rest = reply.failedItems()}. */
  private static boolean answerFailed(Loop loop, Expression test) {
    // `node = node.failureLink()` and `rest = rest.minus(paid)` attempt nothing.
    List<Expression> answers =
        Loop.valuesFor(test, loop.body()).stream()
            .filter(
                value ->
                    value instanceof MethodCallExpr call
                        && !(call.getScope().orElse(null) instanceof NameExpr own
                            && Syntax.mentions(test, own.getNameAsString()::equals)
                            && (call.getArguments().isEmpty()
                                || LoopWords.calculates(call.getNameAsString()))))
            .toList();
    boolean remain = Syntax.mentions(test, "isEmpty"::equals) && !ResultChecks.denies(test);
    return answers.stream()
        .anyMatch(
            answer ->
                ResultChecks.meansFailure(test) || (remain && ResultChecks.meansFailure(answer)));
  }

  /** It logs that it is retrying or asks a retry object, it pauses, and an answer can end it. */
  private static boolean announcesRetry(Loop loop) {
    List<MethodCallExpr> calls = loop.findOwn(MethodCallExpr.class);
    boolean says =
        calls.stream().anyMatch(AfterResult::asksRetryObject)
            || loop.findOwn(StringLiteralExpr.class).stream()
                .anyMatch(text -> Syntax.says(text, LoopWords::saysRetry));
    return says
        && calls.stream().anyMatch(call -> Names.waits(call.getNameAsString()))
        && endsOnAnswer(loop);
  }

  private static boolean asksRetryObject(MethodCallExpr call) {
    String method = call.getNameAsString();
    return LoopWords.namesRetryObject(Syntax.receiverName(call))
        || (Names.waits(method) && LoopWords.saysRetry(method));
  }

  /** An exit from a catch clause is a worker's way out when it is interrupted. */
  private static boolean endsOnAnswer(Loop loop) {
    List<CatchClause> handlers = loop.findOwn(CatchClause.class);
    return loop.settlesCondition(loop.body())
        || loop.tests().stream().anyMatch(AfterResult::handsOverWork)
        || loop.findOwn(Statement.class).stream()
            .filter(loop::isExit)
            .anyMatch(exit -> handlers.stream().noneMatch(h -> Syntax.contains(h, exit)));
  }

  private static boolean handsOverWork(Expression test) {
    return Branches.within(test, MethodCallExpr.class).stream()
        .anyMatch(call -> acts(call) && call.getArguments().isNonEmpty());
  }

  /** {@code switch (reply.code())} with a {@code case 429}. */
  private static boolean switchesOnStatus(Loop loop) {
    return loop.findOwn(SwitchStmt.class).stream()
        .filter(choice -> Syntax.mentions(choice.getSelector(), LoopWords::saysStatus))
        .flatMap(choice -> choice.getEntries().stream())
        .flatMap(entry -> entry.getLabels().stream())
        .anyMatch(ResultChecks::hasRetriableStatus);
  }

  /** Whether a compare-and-set decides on the next round, and is not just somewhere in the loop. */
  static boolean spins(Loop loop) {
    return Branches.within(loop.statement(), MethodCallExpr.class).stream()
        .filter(call -> LoopWords.isCompareAndSet(call.getNameAsString()))
        .anyMatch(call -> decides(loop, call));
  }

  private static boolean decides(Loop loop, MethodCallExpr call) {
    Expression whole = Syntax.largestAround(call);
    Node user = Syntax.parent(whole);
    if (user instanceof IfStmt choice) {
      return loop.settlesCondition(choice)
          || Branches.within(choice, Statement.class).stream()
              .anyMatch(jump -> loop.isExit(jump) || jump.isContinueStmt());
    }
    return !Branches.isDiscarded(call);
  }

  private static boolean endsOnResult(Loop loop) {
    return loop.settlesCondition(loop.body())
        || loop.findOwn(Statement.class).stream().anyMatch(loop::isExit);
  }

  /** {@code if (reply.isOk()) return}; a loop that leaves on the first failure retries nothing. */
  static boolean exitsOnSuccess(Loop loop) {
    return exitConditions(loop).anyMatch(ResultChecks::meansSuccess);
  }

  /** As {@link #exitsOnSuccess}, where leaving is no exception. */
  static boolean returnsOnSuccess(Loop loop) {
    return loop.findOwn(IfStmt.class).stream()
        .filter(choice -> ResultChecks.meansSuccess(choice.getCondition()))
        .anyMatch(choice -> loop.isExit(Branches.last(choice.getThenStmt())));
  }

  /** {@code i < successQuorum} counts rounds, and {@code if (failed) log()} decides on none. */
  private static boolean checksOutcome(Loop loop) {
    return Stream.concat(
            loop.tests().stream()
                .filter(
                    test ->
                        !(loop.statement().isForStmt()
                            && test instanceof BinaryExpr limit
                            && Term.isOrder(limit)
                            && !ResultChecks.comparesStatus(test))),
            loop.findOwn(IfStmt.class).stream()
                .filter(choice -> bearsOnNextRound(loop, choice))
                .map(IfStmt::getCondition))
        .anyMatch(
            test ->
                Syntax.mentions(test, LoopWords::saysOutcome)
                    || ResultChecks.comparesStatus(test)
                    || ResultChecks.comparesWithError(test));
  }

  private static boolean bearsOnNextRound(Loop loop, IfStmt choice) {
    return Calls.waitsIn(choice)
        || Branches.within(choice, Statement.class).stream()
            .anyMatch(jump -> loop.isExit(jump) || jump.isContinueStmt() || jump.isThrowStmt())
        || Write.in(choice).stream()
            .anyMatch(
                write ->
                    conditions(loop)
                        .anyMatch(
                            test -> Syntax.mentions(test, Syntax.nameOf(write.target())::equals)))
        || Branches.within(choice, MethodCallExpr.class).stream()
            .anyMatch(
                call ->
                    !Syntax.contains(choice.getCondition(), call)
                        && !Calls.makesText(call)
                        && (call.getScope().isEmpty()
                            || conditions(loop)
                                .anyMatch(
                                    test ->
                                        Syntax.mentions(test, Syntax.receiverName(call)::equals))));
  }

  /** {@code !renew.getAsBoolean()}, where the header counts the attempts. */
  private static boolean deniesWork(Expression test) {
    return Syntax.bare(test) instanceof UnaryExpr not
        && Syntax.bare(not.getExpression()) instanceof MethodCallExpr call
        && acts(call);
  }

  /**
   * {@code saved = store.write(row); if (saved.isOk()) return}, with the same work in each round.
   */
  private static boolean returnsOnceItWorked(Loop loop) {
    WayRound round = new WayRound(loop);
    return Write.in(loop.statement()).stream()
            .noneMatch(
                write -> write.isStep() && Rounds.picksItem(loop, Syntax.nameOf(write.target())))
        && !Items.takesNextJob(loop)
        && loop.findOwn(IfStmt.class).stream()
            .filter(
                choice ->
                    ResultChecks.meansSuccess(choice.getCondition())
                        && loop.isExit(Branches.last(choice.getThenStmt())))
            .flatMap(choice -> choice.getCondition().findAll(Expression.class).stream())
            .flatMap(part -> Stream.concat(Stream.of(part), round.valuesOf(part).stream()))
            .anyMatch(
                answer ->
                    answer instanceof MethodCallExpr call
                        && call.getArguments().isNonEmpty()
                        && acts(call)
                        && Operations.mayFail(call));
  }

  /** One branch leaves, and the other calls something that is named for trying again. */
  private static boolean goesRoundToRetry(Loop loop) {
    return loop.findOwn(IfStmt.class).stream()
        .filter(choice -> loop.isExit(Branches.last(choice.getThenStmt())))
        .flatMap(choice -> choice.getElseStmt().stream())
        .flatMap(other -> Branches.within(other, MethodCallExpr.class).stream())
        .filter(call -> !Operations.isInMessage(call))
        .map(MethodCallExpr::getNameAsString)
        .anyMatch(name -> ReentryWords.startsRetry(name) || ReentryWords.speaksOfRequeue(name));
  }

  /** {@code if (file.delete()) return}, as against a poll's {@code if (file.exists()) return}. */
  private static boolean exitsOnAction(Loop loop) {
    return exitConditions(loop).anyMatch(test -> test instanceof MethodCallExpr call && acts(call));
  }

  private static Stream<Expression> exitConditions(Loop loop) {
    return loop.findOwn(IfStmt.class).stream()
        .filter(choice -> loop.alwaysLeaves(choice.getThenStmt()))
        .map(choice -> Syntax.bare(choice.getCondition()));
  }

  /** {@code if (policy.allowRetry(n++))}, {@code case RETRY:}. */
  private static boolean decidesByRetry(Loop loop) {
    return conditions(loop).anyMatch(test -> Syntax.mentions(test, LoopWords::saysRetry))
        || loop.findOwn(SwitchEntry.class).stream()
            .flatMap(entry -> entry.getLabels().stream())
            .anyMatch(label -> Syntax.mentions(label, LoopWords::saysRetry));
  }

  /** {@code i < maxTries && list.isEmpty()}: the rest of the condition looks at the result. */
  private static boolean hasSecondTest(Expression condition) {
    return condition instanceof BinaryExpr both && both.getOperator() == BinaryExpr.Operator.AND;
  }

  private static Stream<Expression> conditions(Loop loop) {
    return Stream.concat(
        loop.condition().stream(), loop.findOwn(IfStmt.class).stream().map(IfStmt::getCondition));
  }

  /** The pause of a retry inside the loop is that retry's own. */
  private static boolean pauses(Loop loop) {
    return loop.findAll(MethodCallExpr.class).stream()
        .filter(call -> LoopWords.saysSleep(call.getNameAsString()))
        .anyMatch(
            call ->
                Branches.enclosing(
                        call,
                        outer ->
                            outer instanceof Statement inner
                                && Syntax.isLoop(inner)
                                && Syntax.contains(loop.body(), inner)
                                && !AfterException.attempts(new Loop(inner)).isEmpty())
                    .isEmpty());
  }

  /** A loop that only sleeps and logs, however it counts, is a poll. */
  private static boolean attemptsSomething(Loop loop) {
    return Branches.within(loop.statement(), MethodCallExpr.class).stream()
        .anyMatch(AfterResult::acts);
  }

  private static boolean acts(MethodCallExpr call) {
    return !Calls.makesText(call)
        && !Names.waits(call.getNameAsString())
        && !LoopWords.onlyAsks(call.getNameAsString());
  }
}
