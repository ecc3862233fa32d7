package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Detector;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.ReentryWords;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the retries that no loop makes: a call of the own method, and work that is handed back. */
public final class ReentryDetector implements Detector {
  private final ReentryTokens index;

  /** Several failures may lead to one helper's call. */
  private final Set<Node> found = Syntax.identitySet();

  public ReentryDetector(JavaFile file) {
    index = new ReentryTokens(file);
  }

  @Override
  public boolean mayMatch(Member member) {
    return member.kind() != Member.Kind.HEADER
        && index.mayFail(member)
        && (index.mayCountAndTest(member) || index.mayComeBack(member));
  }

  @Override
  public List<Match> detect(Member member) {
    List<Match> matches = new ArrayList<>();
    List<MethodCallExpr> calls = member.findAll(MethodCallExpr.class);
    IdentityHashMap<MethodCallExpr, WayBack.Reentry> ways = new IdentityHashMap<>();
    calls.forEach(call -> WayBack.from(call).ifPresent(way -> ways.put(call, way)));
    // The call inside a task that is handed over is a part of that hand-over.
    List<MethodCallExpr> origins =
        calls.stream()
            .filter(
                call ->
                    ways.containsKey(call)
                        && Branches.enclosing(call, outer -> isHandOver(ways.get(outer), outer))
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
                                && handsOverAlike(Objects.requireNonNull(ways.get(other)), way))
                || isDoneByOtherCallbacks(way.call());
        Rule objection = objection(origin, way, alsoAfterSuccess);
        retries |= objection == null;
        if (found.add(way.call())) {
          matches.add(match(way.form(), way.call()).setAside(objection));
        }
      }
    }
    if (!retries) {
      CountedFailure.in(member).forEach(test -> matches.add(match(Form.REQUEUE, test)));
    }
    return matches;
  }

  private static boolean isHandOver(WayBack.@Nullable Reentry way, Node call) {
    return way != null && way.form() == Form.REQUEUE && Code.isSame(way.call(), call);
  }

  private static boolean followsFailure(MethodCallExpr origin, WayBack.Reentry way) {
    return AfterFailure.holdsAt(origin)
        || (way.form() == Form.REQUEUE && ReentryWords.startsRetry(Member.of(origin).name()));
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
    if (AfterFailure.isCounted(origin)) {
      return null;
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
}
