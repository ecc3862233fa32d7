package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import java.util.Optional;

/** A subclass of a policy that gives it its settings: {@code super(100, 1000, 5)}. */
final class SuperCalls {
  private final JavaFile file;
  private final PolicyVocabulary vocabulary;
  private final LibraryUses libraries;
  private final OwnUses own;

  SuperCalls(JavaFile file, PolicyVocabulary vocabulary, LibraryUses libraries, OwnUses own) {
    this.file = file;
    this.vocabulary = vocabulary;
    this.libraries = libraries;
    this.own = own;
  }

  boolean mayMatch(Member member) {
    if (member.kind() != Member.Kind.CONSTRUCTOR || member.type().supertypes().isEmpty()) {
      return false;
    }
    return (vocabulary.isOwn(parent(member)) || isCatalogued(member)) && member.mayMention("super");
  }

  /** It stands at the first argument, since every policy site is an expression. */
  Optional<Match> in(Member member) {
    if (!mayMatch(member)) {
      return Optional.empty();
    }
    return member.findAll(ExplicitConstructorInvocationStmt.class).stream()
        .filter(call -> !call.isThis() && call.getArguments().isNonEmpty())
        .filter(call -> Code.isSame(constructorOf(call), member.syntax().orElse(null)))
        .filter(
            call -> isCatalogued(member) || own.isPolicyType(parent(member), call.getArgument(0)))
        .findFirst()
        .map(call -> match(member, call));
  }

  private Match match(Member member, ExplicitConstructorInvocationStmt call) {
    Expression first = call.getArgument(0);
    Form form = formOfParent(member).orElse(Form.OWN);
    // Each construction of a subclass that is known as a policy is a site, with these values.
    boolean passesOn =
        own.isPolicyType(member.type().name(), first)
            && call.getArguments().stream().allMatch(SuperCalls::isParameter);
    return new Match(
        form,
        first,
        Match.anchor(first),
        call.getRange().orElseThrow(),
        Code.text(call).replaceFirst(";$", ""),
        form != Form.CLIENT,
        passesOn ? Rule.OWN_BUILDER : null);
  }

  private static Node constructorOf(ExplicitConstructorInvocationStmt call) {
    return call.getParentNode().flatMap(Node::getParentNode).orElseThrow();
  }

  private static boolean isParameter(Expression argument) {
    return Program.variable(argument).filter(v -> v.kind() == Variable.Kind.PARAMETER).isPresent();
  }

  /** A class that hands arguments to {@code super} extends the first of its supertypes. */
  private static String parent(Member member) {
    return member.type().supertypes().get(0);
  }

  private boolean isCatalogued(Member member) {
    return formOfParent(member).isPresent();
  }

  private Optional<Form> formOfParent(Member member) {
    return LibraryUses.hasRuleFor(parent(member))
        ? libraries.formOfNew(qualifierOfParent(member), parent(member))
        : Optional.empty();
  }

  /** {@code Retryer} in {@code class Name extends Retryer.Default}. */
  private String qualifierOfParent(Member member) {
    Tokens tokens = file.tokens();
    for (int at = 0; at < tokens.size(); at++) {
      if (tokens.is(at, "class") && tokens.is(at + 1, member.type().name())) {
        int parent = tokens.find(parent(member), at + 2, tokens.size());
        return tokens.is(parent - 1, ".") ? tokens.text(parent - 2) : "";
      }
    }
    return "";
  }
}
