package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.SwitchStmt;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.detect.Detector;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;

/** Runs every form over a member, and keeps one site for each construct. */
public final class GrowthDetector implements Detector {
  static final List<GrowthForm> FORMS =
      List.of(
          new Pow(),
          new Exp(),
          new Shift(),
          new Xor(),
          new SelfMultiply(),
          new Linear(),
          new BareCounter(),
          new Table(),
          new Countdown(),
          new Step(),
          new Additive());

  private final GrowthTrigger trigger;
  private final Map<Member, NavigableSet<Integer>> candidateLines = new HashMap<>();

  public GrowthDetector(JavaFile file) {
    trigger = new GrowthTrigger(file);
  }

  @Override
  public boolean mayMatch(Member member) {
    NavigableSet<Integer> lines = trigger.linesOf(member);
    if (!lines.isEmpty()) {
      candidateLines.put(member, lines);
    }
    return !lines.isEmpty();
  }

  @Override
  public List<Match> detect(Member member) {
    List<Match> matches = new ArrayList<>();
    // Judging a node can parse other members, so it is spared where the index has ruled a site out.
    NavigableSet<Integer> lines = candidateLines.get(member);
    for (Node node : member.findAll(Node.class)) {
      if ((node instanceof Expression || node instanceof SwitchStmt)
          && (lines == null || touches(node, lines))) {
        FORMS.forEach(form -> form.match(node).ifPresent(matches::add));
      }
    }
    // The sort is stable, so within one form the outer construct comes first.
    matches.sort(Comparator.comparing((Match match) -> !match.isSite()).thenComparing(Match::form));
    List<Match> kept = new ArrayList<>();
    for (Match match : matches) {
      if (kept.stream().noneMatch(earlier -> overlap(earlier, match))) {
        kept.add(match);
      }
    }
    return SelfMultiply.withoutJitterOnGrowth(kept);
  }

  private static boolean touches(Node node, NavigableSet<Integer> lines) {
    Integer next = lines.ceiling(Syntax.begin(node).line);
    return next != null && next <= Syntax.end(node).line;
  }

  /** Whether one is part of the other, within one statement or lambda. */
  private static boolean overlap(Match one, Match other) {
    boolean nested =
        Syntax.contains(one.construct(), other.construct())
            || Syntax.contains(other.construct(), one.construct());
    return nested
        && (one.extent().equals(other.extent())
            || one.form() == Form.STEP
            || other.form() == Form.STEP);
  }
}
