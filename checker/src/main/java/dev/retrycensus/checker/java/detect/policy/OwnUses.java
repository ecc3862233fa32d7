package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.FileWords;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PolicyWords;
import dev.retrycensus.checker.words.Words;
import java.util.Set;

/** Finds policies that no catalogue lists: by the tree's own backoff classes, and by names. */
final class OwnUses {
  /** The key of a gRPC service config, which is built as a map, that makes its retries grow. */
  static final String SERVICE_CONFIG_KEY = "backoffMultiplier";

  /** Factories whose name is all that speaks of growth: {@code PollStrategy.exponential(..)}. */
  static final Set<String> CURVES = Set.of("exponential", "fibonacci");

  private final OwnTypes types;

  OwnUses(OwnTypes types) {
    this.types = types;
  }

  /** A type whose constants, factories or arguments may say that it grows. */
  static boolean mayOwnPolicy(String type) {
    Words words = Words.of(type);
    return words.has("backoff")
        || words.has("backoffs")
        || (!words.last().equals("exception") && (words.has("retry") || words.has("retryer")))
        || type.matches(
            "Retries|Retryers|Delay(s|Type|Strategy|Policy)?|Wait(Strategy|Strategies)");
  }

  boolean isPolicy(Expression node) {
    String name = Uses.name(node);
    String qualifier = Uses.qualifier(node);
    if (Uses.constructs(node)) {
      // Whatever else a `new ResetBackoff()` is, it carries no bound.
      boolean bare = node instanceof ObjectCreationExpr made && made.getArguments().isEmpty();
      boolean named = PolicyWords.isBackoffType(name) && !(bare && name.matches(".*Back[oO]ff"));
      return named
          || PolicyWords.saysGrowingWait(name)
          || types.isPolicy(name, qualifier, node)
          || (isPolicyType(qualifier, node) && name.matches("Builder|Provider|Factory"))
          || isDescribedByArguments(name, node)
          || isNamedInScope(node, name);
    }
    if (node.isMethodCallExpr() || node.isMethodReferenceExpr()) {
      return isFactory(node, qualifier, name) || isSetter(node, name) || isNamedInScope(node, name);
    }
    if (node.isAnnotationExpr()) {
      return types.isPolicy(name, "", node) || PolicyWords.saysGrowingWait(name);
    }
    if (node instanceof StringLiteralExpr key) {
      return key.getValue().equals(SERVICE_CONFIG_KEY)
          && Syntax.parent(key) instanceof MethodCallExpr call
          && call.getNameAsString().matches("put|of|entry");
    }
    return isChosenStrategy(node, qualifier, name);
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
        || (mayOwnPolicy(type) && PolicyWords.saysGrowth(method))
        || (type.matches(".*(Strateg|Polic)(y|ies)") && CURVES.contains(method))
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
      return PolicyWords.asksForGrowingWait(method) && method.matches("(use|with|enable|new).*");
    }
    // A method of the same file is looked into, and its growth is the site.
    boolean here =
        call.getScope().isEmpty()
            && !Member.of(call).file().declaring(Member.Kind.METHOD, method).isEmpty();
    boolean off =
        call.getArguments().size() == 1 && Code.text(call.getArgument(0)).matches("false|1|1\\.0");
    boolean startsGrowth =
        PolicyWords.isFirstBackoff(method)
            && Chain.around(call).calls().stream().anyMatch(OwnUses::setsLongestWait);
    boolean switchesOn =
        (PolicyWords.asksForGrowingWait(method) || PolicyWords.isBackoffMultiplier(method)) && !off;
    return (switchesOn || startsGrowth) && !here;
  }

  private static boolean setsLongestWait(MethodCallExpr call) {
    Words words = Words.of(call.getNameAsString());
    return words.has("backoff") && (words.has("max") || words.has("maximum"));
  }

  /** {@code setRetryLogic(EXPONENTIAL_BACKOFF)}: an enum's constant, handed to a call. */
  private static boolean isChosenStrategy(Expression node, String qualifier, String name) {
    boolean says =
        Names.isUpperCase(name)
            && PolicyWords.saysGrowth(name)
            && (mayOwnPolicy(qualifier) || Words.of(name).last().equals("backoff"));
    boolean spelled =
        Syntax.parent(node) instanceof MethodCallExpr text
            && text.getNameAsString().matches("name|toString");
    Node value = spelled ? node.getParentNode().orElseThrow() : node;
    return says
        && Program.variable(node).filter(v -> v.kind() == Variable.Kind.FOREIGN).isPresent()
        && Syntax.parent(value) instanceof NodeWithArguments<?> call
        && Syntax.argumentIndex(call, value) >= 0
        && !Calls.calledName((Node) call).matches("equals|contains|of");
  }

  /** {@code new RetryPolicy(initialBackoff, maxBackoff)}, a holder of settings for growth. */
  private static boolean isDescribedByArguments(String type, Expression node) {
    return mayOwnPolicy(type)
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
