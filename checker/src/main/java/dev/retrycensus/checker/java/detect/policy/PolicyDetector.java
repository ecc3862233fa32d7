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
import dev.retrycensus.checker.java.index.Code;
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

/** Finds what builds a retry policy in Java code, and makes one site of each chain. */
public final class PolicyDetector implements Detector {
  private final JavaFile file;
  private final PolicyVocabulary vocabulary;
  private final LibraryUses libraries;
  private final OwnUses own;
  private final SuperCalls superCalls;
  private @Nullable List<Match> plain;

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
    List<Match> matches = growing(member);
    if (member.findAll(Expression.class).stream().anyMatch(this::isPlain)) {
      plain().stream()
          .filter(match -> Code.isSame(Member.of(match.construct()), member))
          .forEach(matches::add);
    }
    return matches;
  }

  /** Those of the whole file, since one policy may span members. */
  private List<Match> plain() {
    if (plain == null) {
      List<Expression> nodes = new ArrayList<>();
      List<Expression> growing = new ArrayList<>();
      for (Member member : file.members()) {
        if ((file.parsedInFull() || mayMatch(member)) && member.syntax().isPresent()) {
          List<Match> sites = growing(member).stream().filter(Match::isSite).toList();
          sites.stream()
              .filter(site -> site.form().isCatalogued())
              .forEach(site -> growing.add((Expression) site.construct()));
          member.findAll(Expression.class).stream()
              .filter(
                  node -> isPlain(node) && sites.stream().noneMatch(site -> isTakenBy(site, node)))
              .sorted(Comparator.comparing(Match::anchor))
              .forEach(nodes::add);
        }
      }
      plain = PlainPolicies.among(nodes, growing);
    }
    return plain;
  }

  private boolean isPlain(Expression node) {
    return libraries.formAt(node).filter(form -> form != Form.LIBRARY).isPresent()
        && !own.isPassedOn(node);
  }

  /** A policy of the team's own in a library's chain has that chain as its id, and holds it. */
  private static boolean isTakenBy(Match site, Expression node) {
    return Code.isSame(site.construct(), node)
        || (site.form() == Form.OWN
            && LibraryUses.rulesOf(node).stream()
                .noneMatch(
                    rule -> rule.form() == Form.CLIENT || rule.kind() == LibraryRule.Kind.CALL)
            && Chain.around((Expression) site.construct()).owns(node));
  }

  private List<Match> growing(Member member) {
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
    Form form = libraries.formAt(node).orElse(Form.OWN);
    if (form == Form.LIBRARY) {
      return Optional.of(
          new Use(node, Chain.around(node), form, own.isPassedOn(node) ? Rule.PASSED_ON : null));
    }
    // What its name alone would make a site keeps the id of one, and gains the catalogue's figures.
    boolean isNamed =
        own.isPolicy(node) && libraries.rulesAt(node).stream().noneMatch(LibraryRule::grows);
    return isNamed
        ? Optional.of(new Use(node, Chain.around(node), form, objectionTo(node)))
        : Optional.empty();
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
