package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.Position;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Detector;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.library.LibraryRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what builds a growing backoff in Java code, and makes one site of each chain. */
public final class PolicyDetector implements Detector {
  private final JavaFile file;
  private final PolicyVocabulary vocabulary;
  private final LibraryUses libraries;
  private final OwnUses own;
  private final SuperCalls superCalls;

  private record Use(Expression node, Chain chain, Form form, @Nullable Rule setAsideBy) {}

  public PolicyDetector(JavaFile file, PolicyVocabulary vocabulary) {
    this.file = file;
    this.vocabulary = vocabulary;
    libraries = new LibraryUses(file);
    own = new OwnUses(vocabulary.ownTypes());
    superCalls = new SuperCalls(file, vocabulary, libraries, own);
  }

  @Override
  public boolean mayMatch(Member member) {
    Tokens tokens = file.tokens();
    for (int at = member.from(); at < member.to(); at++) {
      // A name that another follows only declares that one's type.
      boolean used = tokens.isString(at) || (tokens.isName(at) && !isDeclaredType(at));
      if (used && (vocabulary.isOwn(tokens.text(at)) || libraries.mayMatch(at))) {
        return true;
      }
    }
    return PolicyVocabulary.mayDescribePolicy(member)
        || PolicyVocabulary.maySetKey(member)
        || superCalls.mayMatch(member);
  }

  private boolean isDeclaredType(int at) {
    return file.tokens().isName(at + 1)
        && !file.tokens().is(at - 1, "@")
        && !file.tokens().is(at - 1, ".");
  }

  @Override
  public List<Match> detect(Member member) {
    List<Use> uses = new ArrayList<>();
    for (Expression node : member.findAll(Expression.class)) {
      useAt(node).ifPresent(uses::add);
    }
    uses.sort(
        Comparator.comparing((Use use) -> use.setAsideBy() != null)
            .thenComparing(use -> Match.anchor(use.node())));
    List<Use> kept = new ArrayList<>();
    for (Use use : uses) {
      if (kept.stream().noneMatch(earlier -> isOnePolicy(earlier, use))) {
        kept.add(use);
      }
    }
    List<Match> matches = new ArrayList<>(kept.stream().map(PolicyDetector::match).toList());
    // A policy among the arguments of super is the site already.
    superCalls
        .in(member)
        .filter(
            call ->
                kept.stream().noneMatch(use -> call.extent().contains(Syntax.begin(use.node()))))
        .ifPresent(matches::add);
    return matches;
  }

  private Optional<Use> useAt(Expression node) {
    List<LibraryRule> rules = libraries.rulesAt(node);
    if (!rules.isEmpty()) {
      Chain chain = Chain.around(node);
      boolean grows = rules.stream().anyMatch(rule -> LibraryUses.switchesOn(rule, node, chain));
      Rule rule = !grows ? Rule.FIXED_DELAY : own.isPassedOn(node) ? Rule.PASSED_ON : null;
      return Optional.of(new Use(node, chain, Form.LIBRARY, rule));
    }
    if (!own.isPolicy(node)) {
      return Optional.empty();
    }
    return Optional.of(new Use(node, Chain.around(node), Form.OWN, objectionTo(node)));
  }

  private @Nullable Rule objectionTo(Expression node) {
    if (buildsItself(node)) {
      return Rule.OWN_BUILDER;
    }
    if (own.isPassedOn(node)) {
      return Rule.PASSED_ON;
    }
    return own.makesDataOnly(node) ? Rule.DATA_CLASS : null;
  }

  /** {@code new Policy(this)} in the policy's own builder passes on what its callers chose. */
  private static boolean buildsItself(Expression node) {
    if (!(node instanceof ObjectCreationExpr creation)
        || creation.getArguments().stream().anyMatch(Program::isConstant)) {
      return false;
    }
    for (TypeOutline type = Member.of(node).type(); type != null; type = type.outer()) {
      if (("_" + Uses.name(node)).endsWith("_" + type.name())
          || type.name().equals(Uses.qualifier(node))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isOnePolicy(Use one, Use other) {
    return one.chain().owns(other.node()) || other.chain().owns(one.node());
  }

  private static Match match(Use use) {
    Chain chain = use.chain();
    Position at = Match.anchor(use.node());
    return new Match(
        use.form(), use.node(), at, chain.extent(), chain.code(), true, use.setAsideBy());
  }
}
