package dev.retrycensus.checker.discovery.policy;

import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.discovery.match.Match;
import dev.retrycensus.checker.flow.Flow;
import dev.retrycensus.checker.flow.Names;
import dev.retrycensus.checker.flow.Timing;
import dev.retrycensus.checker.flow.Words;
import dev.retrycensus.checker.source.Code;
import dev.retrycensus.checker.source.JavaFile;
import dev.retrycensus.checker.source.Member;
import dev.retrycensus.checker.source.TypeOutline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The tree's own backoff classes, and what {@code scope.policies} adds to them. */
public final class OwnTypes {
  /** A class with more methods than this is about something else, and only has a backoff. */
  private static final int MOST_METHODS_OF_A_POLICY = 12;

  private final Set<String> growing = new HashSet<>();
  private final Set<String> namedInScope;

  /**
   * A type of the tree that is, or may inherit from, a backoff class.
   *
   * @param grows whether it holds a growth site that makes it a policy
   */
  public record Declared(String name, List<String> supertypes, boolean grows) {}

  public OwnTypes(List<Declared> declared, List<String> policies) {
    namedInScope = Set.copyOf(policies);
    declared.stream().filter(Declared::grows).forEach(type -> growing.add(type.name()));
    for (boolean grew = !growing.isEmpty(); grew; ) {
      grew = false;
      for (Declared type : declared) {
        grew |= !Collections.disjoint(growing, type.supertypes()) && growing.add(type.name());
      }
    }
  }

  public static List<Declared> declaredIn(JavaFile file, List<Match> growth) {
    List<Declared> declared = new ArrayList<>();
    for (Member member : file.members()) {
      if (member.kind() == Member.Kind.HEADER) {
        TypeOutline type = member.type();
        boolean grows = growth.stream().anyMatch(match -> makesPolicy(match, type));
        if (grows || !type.supertypes().isEmpty()) {
          declared.add(new Declared(type.name(), type.supertypes(), grows));
        }
      }
    }
    return declared;
  }

  private static boolean makesPolicy(Match growth, TypeOutline type) {
    Member holder = Member.of(growth.construct());
    if (!growth.isSite() || !growth.likelyRetry() || !Code.isSame(holder.type(), type)) {
      return false;
    }
    Words words = Words.of(type.name());
    if (words.has("backoff") || PolicyWords.namesPolicy(type.name())) {
      return true;
    }
    long methods =
        holder.file().members().stream()
            .filter(m -> m.kind() == Member.Kind.METHOD && Code.isSame(m.type(), type))
            .count();
    boolean handsOutDelay =
        holder.syntax().orElse(null) instanceof MethodDeclaration method
            && !method.isPrivate()
            && !method.isStatic()
            && growth.construct() instanceof Expression value
            && Flow.of(value).returned()
            && Names.timing(method.getNameAsString()).atLeast(Timing.TIME);
    return methods <= MOST_METHODS_OF_A_POLICY
        && (Names.speaksOfRetry(type.name()) || handsOutDelay);
  }

  boolean isPolicy(String type) {
    return growing.contains(type)
        || namedInScope.stream().anyMatch(named -> ("." + named).endsWith("." + type));
  }

  /** Whether {@code scope.policies} names this method, as {@code Type.method}, of any type. */
  List<String> typesOffering(String method) {
    return namedInScope.stream()
        .filter(policy -> policy.endsWith("." + method))
        .map(policy -> policy.substring(0, policy.lastIndexOf('.')))
        .map(type -> type.substring(type.lastIndexOf('.') + 1))
        .toList();
  }

  /** The simple names of the policy types, and of the methods that the scope names. */
  Set<String> words() {
    Set<String> words = new HashSet<>(growing);
    namedInScope.forEach(policy -> words.add(policy.substring(policy.lastIndexOf('.') + 1)));
    return words;
  }
}
