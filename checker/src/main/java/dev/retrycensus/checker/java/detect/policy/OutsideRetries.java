package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import dev.retrycensus.checker.java.detect.Detector;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Tokens;
import dev.retrycensus.checker.java.index.WordQuestion;
import dev.retrycensus.checker.words.HelperWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the retries whose repetition no search can follow: a call that hands an operation to code
 * with no source that is named as a retry, and a use of an annotation that is.
 */
public final class OutsideRetries implements Detector {
  private static final WordQuestion NAMES_RETRIER = new WordQuestion(HelperWords::namesRetrier);

  public static boolean isSpokenIn(JavaFile file) {
    return file.tokens().vocabulary().any(NAMES_RETRIER)
        && file.members().stream().anyMatch(new OutsideRetries()::mayMatch);
  }

  @Override
  public boolean mayMatch(Member member) {
    Tokens tokens = member.file().tokens();
    boolean mayHandOver = false;
    boolean namesCall = false;
    for (int at = member.from(); at < member.to(); at++) {
      if (tokens.isName(at)) {
        String word = tokens.text(at);
        if (tokens.isName(at, NAMES_RETRIER)
            && (tokens.is(at - 1, "@") || tokens.is(at - 1, "."))
            && Names.isTypeLike(word)
            && HelperWords.marksRetry(word)) {
          return true;
        }
        namesCall |=
            tokens.isName(at, NAMES_RETRIER)
                && ((tokens.is(at + 1, "(") && HelperWords.retries(word))
                    || tokens.is(at + 1, ".")
                    || tokens.is(at + 1, ")")
                    || Names.isTypeLike(word));
        mayHandOver |=
            tokens.is(at + 1, "(")
                && (HelperWords.retries(word) || HelperWords.runsOn("retry", word))
                && !tokens.is(at + 2, ")");
      }
    }
    return namesCall && mayHandOver;
  }

  @Override
  public List<Match> detect(Member member) {
    List<Match> matches = new ArrayList<>();
    member.findAll(MethodCallExpr.class).stream()
        .filter(OutsideRetries::handsOver)
        .map(Match::ofCall)
        .forEach(matches::add);
    member.findAll(AnnotationExpr.class).stream()
        .filter(OutsideRetries::marksRetry)
        .map(Match::ofCall)
        .forEach(matches::add);
    return matches;
  }

  /** Whether the argument is a function, and so no value. */
  public static boolean isOperation(Expression argument) {
    Expression bare = Syntax.bare(argument);
    return bare.isLambdaExpr()
        || bare.isMethodReferenceExpr()
        || (bare instanceof ObjectCreationExpr made && made.getAnonymousClassBody().isPresent())
        || (Program.variable(bare).isPresent()
            && Program.typeOf(bare).map(TypeName::simple).filter(TypeNames::isWork).isPresent());
  }

  private static boolean handsOver(MethodCallExpr call) {
    String name = call.getNameAsString();
    return (HelperWords.retries(name)
            || receiverNames(call).anyMatch(receiver -> HelperWords.runsOn(receiver, name)))
        && call.getArguments().stream().anyMatch(OutsideRetries::isOperation)
        && !isOption(call)
        && Program.callees(call).stream()
            .noneMatch(
                callee ->
                    callee instanceof MethodDeclaration method && method.getBody().isPresent());
  }

  /** The names that the receiver is spelled with. */
  private static Stream<String> receiverNames(MethodCallExpr call) {
    return call.getScope().stream()
        .flatMap(
            scope ->
                Stream.concat(
                    Stream.of(Syntax.nameOf(scope)),
                    scope instanceof MethodCallExpr inner
                        ? Stream.concat(
                            receiverNames(inner),
                            inner.getArguments().stream()
                                .filter(Expression::isNameExpr)
                                .map(Syntax::nameOf))
                        : Stream.empty()));
  }

  /** A step of a builder, or an operator of a stream, takes a condition and no operation. */
  private static boolean isOption(MethodCallExpr call) {
    return Chain.around(call).calls().stream()
            .anyMatch(step -> step.getNameAsString().equals("build") && Syntax.contains(step, call))
        || (call.getScope().filter(Expression::isMethodCallExpr).isPresent()
            && call.getNameAsString().startsWith("retry")
            && call.getArguments().stream()
                .noneMatch(
                    argument ->
                        argument instanceof LambdaExpr lambda && lambda.getParameters().isEmpty()));
  }

  private static boolean marksRetry(AnnotationExpr annotation) {
    Node marked = Syntax.parent(annotation);
    return HelperWords.marksRetry(annotation.getName().getIdentifier())
        && (marked instanceof MethodDeclaration
            || (marked instanceof ClassOrInterfaceDeclaration type
                && !type.getMethods().isEmpty()
                && !TypeNames.isException(type.getNameAsString())));
  }
}
