package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Detector;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.ReentryWords;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the retries that no loop makes: a call of the own method, and work that is handed back. */
public final class ReentryDetector implements Detector {
  private final ReentryTokens index;

  /** Several failures may lead to one helper's call. */
  private final Set<Node> found = Syntax.identitySet();

  public ReentryDetector(JavaFile file) {
    index = ReentryTokens.of(file);
  }

  @Override
  public boolean mayMatch(Member member) {
    return member.kind() != Member.Kind.HEADER
        && index.mayFail(member)
        && (index.mayCountAndTest(member)
            || index.mayComeBack(member)
            || index.mayCallAgain(member));
  }

  @Override
  public List<Match> detect(Member member) {
    List<Match> matches = new ArrayList<>();
    List<MethodCallExpr> calls = member.findAll(MethodCallExpr.class);
    IdentityHashMap<MethodCallExpr, WayBack.Reentry> ways = new IdentityHashMap<>();
    calls.forEach(call -> WayBack.from(call).ifPresent(way -> ways.put(call, way)));
    // The call inside a task that is handed over is a part of that hand-over, unless it handles
    // a failure of the task itself.
    List<MethodCallExpr> origins =
        calls.stream()
            .filter(
                call ->
                    ways.containsKey(call)
                        && Branches.enclosing(
                                call, outer -> isHandOver(ways.get(outer), outer, call))
                            .isEmpty())
            .toList();
    boolean retries = false;
    for (MethodCallExpr origin : origins) {
      WayBack.Reentry way = Objects.requireNonNull(ways.get(origin));
      if (followsFailure(origin, way)) {
        boolean alsoAfterSuccess =
            origins.stream()
                    .anyMatch(
                        other ->
                            !followsFailure(other, way)
                                && !isInCallbackBelow(other, origin)
                                && handsOverAlike(Objects.requireNonNull(ways.get(other)), way)
                                && !isSooner(
                                    way.call(), Objects.requireNonNull(ways.get(other)).call()))
                || isDoneByOtherCallbacks(way.call());
        Rule objection = objection(origin, way, alsoAfterSuccess);
        retries |= objection == null;
        if (objection != Rule.SAME_RETRY ? found.add(way.call()) : !found.contains(way.call())) {
          matches.add(match(way.form(), way.call()).setAside(objection));
        }
      }
    }
    if (!retries) {
      CountedFailure.in(member).forEach(test -> matches.add(match(Form.REQUEUE, test)));
      SecondTry.in(member).stream()
          .filter(found::add)
          .forEach(call -> matches.add(match(Form.RECURSION, call)));
    }
    return matches;
  }

  private static boolean isHandOver(WayBack.@Nullable Reentry way, Node call, Node inner) {
    return way != null
        && way.form() == Form.REQUEUE
        && Code.isSame(way.call(), call)
        && (followsFailure(way.call(), way) || !AfterFailure.isInHandler(inner));
  }

  private static boolean followsFailure(MethodCallExpr origin, WayBack.Reentry way) {
    String home = Member.of(origin).name();
    return AfterFailure.holdsAt(origin)
        || (way.form() == Form.REQUEUE
            && (ReentryWords.startsRetry(home)
                || AfterFailure.isInCaseOfOne(origin)
                || (Code.isSame(origin, way.call())
                    && ReentryWords.reconnects(home)
                    && Calls.runsTask(origin))));
  }

  private static boolean handsOverAlike(WayBack.Reentry one, WayBack.Reentry other) {
    return one.form() == Form.REQUEUE
        && other.form() == Form.REQUEUE
        && one.call().getArguments().getFirst().equals(other.call().getArguments().getFirst());
  }

  /** {@code done.add(this)} in {@code onFailure} and in {@code onSuccess} alike. */
  private static boolean isDoneByOtherCallbacks(MethodCallExpr handOver) {
    Member home = Member.of(handOver);
    return handOver.getArguments().stream().anyMatch(Expression::isThisExpr)
        && home.file().mentioning(handOver.getNameAsString()).stream()
            .filter(
                other ->
                    !other.equals(home)
                        && Code.isSame(other.type(), home.type())
                        && BoundWords.isCallback(other.name()))
            .flatMap(other -> other.findAll(MethodCallExpr.class).stream())
            .anyMatch(call -> call.equals(handOver) && !AfterFailure.holdsAt(call));
  }

  private static @Nullable Rule objection(
      MethodCallExpr origin, WayBack.Reentry way, boolean alsoAfterSuccess) {
    if (way.form() == Form.RECURSION && isFoundFromItsCatch(origin, way)) {
      return Rule.SAME_RETRY;
    }
    if (AfterFailure.isCounted(origin)) {
      return null;
    }
    if (way.form() == Form.RECURSION
        && way.way().stream().anyMatch(ReentryDetector::entersOtherState)) {
      return Rule.TRANSITION;
    }
    if (way.form() == Form.REQUEUE) {
      return alsoAfterSuccess ? Rule.PERIODIC : null;
    }
    return Stream.of(origin, way.call())
            .flatMap(call -> call.getArguments().stream())
            .anyMatch(Items::isAnotherItem)
        ? Rule.WALK
        : null;
  }

  /** The id leaves out the blocks of the tasks that the call hands over. */
  private static Match match(Form form, Expression site) {
    List<BlockStmt> blocks =
        site.findAll(
            BlockStmt.class,
            block ->
                Branches.enclosing(
                        block, outer -> outer instanceof BlockStmt && Syntax.contains(site, outer))
                    .isEmpty());
    return new Match(
        form,
        site,
        Match.anchor(site),
        site.getRange().orElseThrow(),
        Code.text(site, blocks),
        true,
        null);
  }

  /** It follows a later event, such as the end of a connection that did come about. */
  private static boolean isInCallbackBelow(Node other, Node origin) {
    Node own = Branches.function(origin).orElse(origin);
    return Syntax.contains(own, other) && !Code.isSame(Branches.function(other).orElse(null), own);
  }

  /** A failure that may bring the next run forward is a retry, though the task is periodic. */
  private static boolean isSooner(MethodCallExpr afterFailure, MethodCallExpr afterSuccess) {
    if (afterFailure.getArguments().equals(afterSuccess.getArguments())) {
      return false;
    }
    OptionalDouble early = delayOf(afterFailure);
    OptionalDouble usual = delayOf(afterSuccess);
    return Calls.hasUnit(afterSuccess, 1)
        && (early.isEmpty() || usual.isEmpty() || early.getAsDouble() < usual.getAsDouble());
  }

  private static OptionalDouble delayOf(MethodCallExpr schedule) {
    return Calls.hasUnit(schedule, 1)
        ? Program.number(schedule.getArgument(1)).stream()
            .map(
                amount ->
                    amount * TimeUnit.valueOf(Syntax.nameOf(schedule.getArgument(2))).toNanos(1))
            .findFirst()
        : OptionalDouble.empty();
  }

  /**
   * A cycle through several methods is one retry, which the call in its catch clause stands for.
   */
  private static boolean isFoundFromItsCatch(MethodCallExpr origin, WayBack.Reentry way) {
    return !isInCatch(origin)
        && way.way().stream()
            .filter(call -> isInCatch(call) && AfterFailure.holdsAt(call))
            .anyMatch(
                call ->
                    WayBack.from(call)
                        .filter(
                            other ->
                                other.way().stream().anyMatch(step -> Code.isSame(step, origin))
                                    && objection(call, other, false) == null)
                        .isPresent());
  }

  private static boolean isInCatch(Node code) {
    return Branches.enclosing(code, CatchClause.class::isInstance).isPresent();
  }

  /** {@code moveTo(State.FAILING)}: the way back winds the work up, and does not start it again. */
  private static boolean entersOtherState(MethodCallExpr call) {
    return call.getArguments().stream()
        .anyMatch(
            given ->
                given instanceof FieldAccessExpr constant
                    && Names.isUpperCase(constant.getNameAsString())
                    && ReentryWords.namesTransition(Syntax.nameOf(constant.getScope()))
                    && ReentryWords.namesEnd(constant.getNameAsString()));
  }
}
