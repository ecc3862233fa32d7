package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.FileWords;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.library.ConfigKeys;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PolicyWords;
import dev.retrycensus.checker.words.Words;
import java.util.List;

/** Finds policies that no catalogue lists: by the tree's own backoff classes, and by names. */
final class OwnUses {

  private final OwnTypes types;

  OwnUses(OwnTypes types) {
    this.types = types;
  }

  boolean isPolicy(Expression node) {
    String name = Uses.name(node);
    String qualifier = Uses.qualifier(node);
    if (Uses.constructs(node)) {
      // A `new ResetBackoff()` has no arguments, and so no bound to review.
      boolean bare = node instanceof ObjectCreationExpr made && made.getArguments().isEmpty();
      boolean named = PolicyWords.isBackoffType(name) && !(bare && PolicyWords.endsInBackoff(name));
      return named
          || PolicyWords.saysGrowingWait(name)
          || types.isPolicy(name, qualifier, node)
          || (isPolicyType(qualifier, node) && PolicyWords.isNestedBuilder(name))
          || isDescribedByArguments(name, node)
          || isNamedInScope(node, name);
    }
    if (node.isMethodCallExpr() || node.isMethodReferenceExpr()) {
      return isFactory(node, qualifier, name)
          || isSetter(node, name)
          || setsKey(node)
          || isNamedInScope(node, name);
    }
    if (node.isAnnotationExpr()) {
      // It has no values, and the class has no method to retry.
      boolean marksType =
          node.isMarkerAnnotationExpr()
              && Syntax.parent(node) instanceof TypeDeclaration<?> type
              && type.getMethods().isEmpty();
      return types.isPolicy(name, "", node) || (PolicyWords.saysGrowingWait(name) && !marksType);
    }
    if (node instanceof StringLiteralExpr key) {
      return key.getValue().equals(PolicyWords.SERVICE_CONFIG_KEY)
          && Syntax.parent(key) instanceof MethodCallExpr call
          && PolicyWords.makesMapEntry(call.getNameAsString());
    }
    return isChosenStrategy(node, qualifier, name);
  }

  /**
   * {@code rule.thenBackoff(backoff)} with a parameter, or {@code to.setFactor(from.getFactor())}:
   * it was chosen elsewhere.
   */
  boolean isPassedOn(Expression node) {
    if (node instanceof ObjectCreationExpr made) {
      return decorates(made);
    }
    if (!(node instanceof MethodCallExpr call) || call.getArguments().size() != 1) {
      return false;
    }
    Expression given = call.getArgument(0);
    if (given instanceof MethodCallExpr getter) {
      return getter.getNameAsString().equals(Names.getterFor(call.getNameAsString()))
          && getter.getScope().flatMap(Program::variable).filter(OwnUses::isParameter).isPresent()
          && isCopiedAlike(call);
    }
    return Program.variable(given)
        .filter(policy -> isParameter(policy) && isPolicyType(policy.typeName(), node))
        .isPresent();
  }

  /**
   * {@code new Jittered(inner)}: a class with no growth of its own, around a policy that was chosen
   * elsewhere.
   */
  private boolean decorates(ObjectCreationExpr made) {
    List<String> above =
        TypeName.of(made.getType())
            .header()
            .map(header -> header.type().supertypes())
            .orElse(List.of());
    return !types.isPolicy(Uses.name(made), Uses.qualifier(made), made)
        && made.getArguments().stream()
            .flatMap(given -> Program.variable(given).stream())
            .anyMatch(given -> isParameter(given) && above.contains(given.typeName()));
  }

  /** A mapper copies field after field, whatever they mean; a policy takes only its settings. */
  private static boolean isCopiedAlike(MethodCallExpr setter) {
    return Member.of(setter).findAll(MethodCallExpr.class).stream()
        .filter(
            other ->
                other.getScope().equals(setter.getScope())
                    && !Names.getterFor(other.getNameAsString()).isEmpty())
        .anyMatch(
            other ->
                !PolicyWords.namesSetting(other.getNameAsString())
                    && other.getArguments().getFirst().orElse(null) instanceof MethodCallExpr getter
                    && getter.getNameAsString().equals(Names.getterFor(other.getNameAsString())));
  }

  private static boolean isParameter(Variable variable) {
    return variable.kind() == Variable.Kind.PARAMETER;
  }

  boolean makesDataOnly(Expression node) {
    return node instanceof ObjectCreationExpr made
        && made.getArguments().isEmpty()
        && made.getAnonymousClassBody().isEmpty()
        && types.isDataOnly(Uses.name(node));
  }

  /** {@code settings.put("reconnect.backoff.max.ms", cap)}, also with a constant for the key. */
  private static boolean setsKey(Expression node) {
    return node instanceof MethodCallExpr call
        && Uses.keySetBy(call).filter(ConfigKeys::isLibraryKey).isPresent();
  }

  boolean isPolicyType(String type, Expression user) {
    return Names.isTypeLike(type)
        && (types.isPolicy(type, "", user) || PolicyWords.isBackoffType(type));
  }

  private boolean isFactory(Expression node, String type, String method) {
    if (!Names.isTypeLike(type) || !PolicyWords.isFactory(method)) {
      return false;
    }
    return isPolicyType(type, node)
        || (PolicyWords.mayOwnPolicy(type) && PolicyWords.saysGrowth(method))
        || PolicyWords.isCurveFactory(type, method)
        || isDescribedByArguments(type, node);
  }

  /**
   * {@code exponentialBackoff(..)}, {@code setBackoffMultiplier(2)}; not a getter of such a name.
   */
  private static boolean isSetter(Expression node, String method) {
    if (!(node instanceof MethodCallExpr call) || PolicyWords.isQuery(method)) {
      return false;
    }
    if (call.getArguments().isEmpty()) {
      return PolicyWords.switchesGrowthOn(method);
    }
    // A method of the same file is looked into, and its growth is the site.
    boolean here =
        call.getScope().isEmpty()
            && !Member.of(call).file().declaring(Member.Kind.METHOD, method).isEmpty();
    boolean off =
        call.getArguments().size() == 1
            && (Syntax.isOne(call.getArgument(0))
                || call.getArgument(0).equals(new BooleanLiteralExpr(false)));
    boolean startsGrowth =
        PolicyWords.isFirstBackoff(method)
            && Chain.around(call).calls().stream()
                .map(Calls::calledName)
                .anyMatch(PolicyWords::isLongestBackoff);
    boolean switchesOn =
        (PolicyWords.asksForGrowingWait(method) || PolicyWords.isBackoffMultiplier(method)) && !off;
    return (switchesOn || startsGrowth) && !here;
  }

  /** {@code setRetryLogic(EXPONENTIAL_BACKOFF)}: an enum's constant, handed to a call. */
  private static boolean isChosenStrategy(Expression node, String qualifier, String name) {
    boolean says =
        Names.isUpperCase(name)
            && PolicyWords.saysGrowth(name)
            && (PolicyWords.mayOwnPolicy(qualifier) || Words.of(name).last().equals("backoff"));
    boolean spelled =
        Syntax.parent(node) instanceof MethodCallExpr text
            && PolicyWords.spellsConstant(text.getNameAsString());
    Node value = spelled ? node.getParentNode().orElseThrow() : node;
    return says
        && Program.variable(node).filter(v -> v.kind() == Variable.Kind.FOREIGN).isPresent()
        && Syntax.parent(value) instanceof NodeWithArguments<?> call
        && Syntax.argumentIndex(call, value) >= 0
        && !PolicyWords.comparesOrLists(Calls.calledName((Node) call));
  }

  /** {@code new RetryPolicy(initialBackoff, maxBackoff)}, a holder of settings for growth. */
  private static boolean isDescribedByArguments(String type, Expression node) {
    return PolicyWords.mayOwnPolicy(type)
        && node instanceof NodeWithArguments<?> call
        && PolicyWords.describeGrowth(call.getArguments().stream().map(Syntax::nameOf).toList());
  }

  /**
   * {@code Type.method} matches in a file that names the type: without types, the receiver of a
   * builder's method cannot be told from any other.
   */
  private boolean isNamedInScope(Expression node, String method) {
    FileWords vocabulary = Member.of(node).file().tokens().vocabulary();
    return types.typesOffering(method).stream().anyMatch(vocabulary::contains);
  }
}
