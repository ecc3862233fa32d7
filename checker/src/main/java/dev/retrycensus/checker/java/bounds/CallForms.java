package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.AnnotationMemberDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.expr.SingleMemberAnnotationExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import com.github.javaparser.ast.stmt.ReturnStmt;
import dev.retrycensus.checker.java.detect.policy.Chain;
import dev.retrycensus.checker.java.detect.policy.OutsideRetries;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.scenario.Sharing;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Adds to a normal form the values that a call or an annotation gives, and nothing of its
 * operation.
 */
final class CallForms {
  private final PolicySteps steps;
  private final Set<Node> seen = Syntax.identitySet();

  CallForms(PolicySteps steps) {
    this.steps = steps;
  }

  /** Where the runs went through the helper, they hold what its values come to. */
  void addGiven(Sharing.Giver giver) {
    steps.addValues(
        "given",
        giver.values().stream()
            .map(value -> NodeSpan.nodeOf(value.span()))
            .flatMap(
                code ->
                    code instanceof Expression value && isPlain(value)
                        ? Stream.of(value)
                        : Stream.empty())
            .toList());
  }

  /** With no source, every argument but the operation and a mere text may be a value. */
  void addOutside(Node site) {
    if (site instanceof AnnotationExpr annotation) {
      addAnnotation(annotation);
    } else {
      MethodCallExpr call = (MethodCallExpr) site;
      Optional<Expression> operation =
          call.getArguments().stream()
              .filter(OutsideRetries::isOperation)
              .min(
                  Comparator.comparing(
                      one ->
                          one instanceof LambdaExpr lambda && lambda.getParameters().isNonEmpty()));
      addCall(
          call,
          call.getArguments().stream()
              .filter(one -> operation.filter(own -> Code.isSame(own, one)).isEmpty())
              .toList());
    }
  }

  private void addAnnotation(AnnotationExpr annotation) {
    Map<String, Expression> values = new TreeMap<>();
    new TypeName(annotation.getNameAsString(), Member.of(annotation).file())
        .header().stream()
            .flatMap(
                header ->
                    header.file().members().stream()
                        .filter(member -> Code.isSame(member.type(), header.type())))
            .flatMap(member -> member.findAll(AnnotationMemberDeclaration.class).stream())
            .forEach(
                element ->
                    element
                        .getDefaultValue()
                        .ifPresent(value -> values.put(element.getNameAsString(), value)));
    if (annotation instanceof NormalAnnotationExpr pairs) {
      pairs.getPairs().forEach(pair -> values.put(pair.getNameAsString(), pair.getValue()));
    } else if (annotation instanceof SingleMemberAnnotationExpr single) {
      values.put("value", single.getMemberValue());
    }
    steps.addValues(annotation.getName().getIdentifier(), List.of());
    values.forEach((name, value) -> steps.addValues(name, List.of(value)));
  }

  private void addCall(Expression call, List<Expression> arguments) {
    List<Expression> values = arguments.stream().filter(one -> !isText(one)).toList();
    steps.addValues(Calls.calledName(call), values);
    values.forEach(this::addMaking);
    if (call instanceof MethodCallExpr method) {
      method.getScope().ifPresent(this::addMaking);
    }
  }

  /** An object is held by the calls that make it. */
  private void addMaking(Expression value) {
    Expression bare = Syntax.bare(value);
    if (isPlain(bare) || !seen.add(bare)) {
      return;
    }
    if (bare instanceof NodeWithArguments<?> call) {
      addCall(bare, call.getArguments());
      Program.callees(bare).stream()
          .flatMap(callee -> Branches.within(callee, ReturnStmt.class).stream())
          .forEach(result -> result.getExpression().ifPresent(this::addMaking));
    }
    Program.variable(bare)
        .ifPresent(
            variable -> {
              Stream.concat(
                      variable.initializer().stream(),
                      variable.writes().stream().flatMap(write -> Stream.ofNullable(write.value())))
                  .forEach(made -> Chain.around(made).parts().forEach(this::addMaking));
            });
  }

  private static boolean isPlain(Expression value) {
    return value.isLambdaExpr()
        || value.isMethodReferenceExpr()
        || value.isClassExpr()
        || Program.isConstant(value)
        || Program.typeOf(value).map(TypeName::simple).filter(TypeNames::holdsSetting).isPresent();
  }

  private static boolean isText(Expression value) {
    return Branches.within(value, StringLiteralExpr.class).stream()
            .anyMatch(text -> text.getValue().contains(" "))
        && (value.isStringLiteralExpr()
            || value.isBinaryExpr()
            || Names.formats(Calls.calledName(value)));
  }
}
