package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.PolicyWords;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The tree's own backoff classes, and what {@code scope.policies} adds to them. */
public final class OwnTypes {
  /** A class with more methods than this is about something else, and only has a backoff. */
  private static final int MOST_METHODS_OF_A_POLICY = 12;

  /** Many a client has a method that pauses, so a class with that sign alone has to be smaller. */
  private static final int MOST_METHODS_OF_A_PACER = 6;

  private final Map<String, List<Declared>> growing = new HashMap<>();
  private final Set<String> dataOnly = new HashSet<>();
  private final Set<String> namedInScope;

  /**
   * A type of the tree that is, or may inherit from, a backoff class.
   *
   * @param grows whether it holds a growth site that makes it a policy, or is a record of the
   *     settings for one
   * @param isDataOnly its name speaks of growth, but it inherits nothing and holds no amount
   */
  public record Declared(String packageName, TypeOutline type, boolean grows, boolean isDataOnly) {}

  public OwnTypes(List<Declared> declared, List<String> policies) {
    namedInScope = Set.copyOf(policies);
    Deque<Declared> pending = new ArrayDeque<>();
    Map<String, List<Declared>> subtypes = new HashMap<>();
    for (Declared one : declared) {
      if (one.grows()) {
        pending.add(one);
      } else if (one.isDataOnly()) {
        dataOnly.add(one.type().name());
      } else {
        for (String supertype : one.type().supertypes()) {
          subtypes.computeIfAbsent(supertype, name -> new ArrayList<>()).add(one);
        }
      }
    }
    while (!pending.isEmpty()) {
      Declared policy = pending.remove();
      String name = policy.type().name();
      growing.computeIfAbsent(name, key -> new ArrayList<>()).add(policy);
      // Only a class passes its growth on; an interface's other implementations have their own.
      if (policy.type().kind() == TypeOutline.Kind.CLASS && subtypes.containsKey(name)) {
        pending.addAll(subtypes.remove(name));
      }
    }
  }

  public static List<Declared> declaredIn(JavaFile file, List<Match> growth) {
    List<Declared> declared = new ArrayList<>();
    for (Member member : file.members()) {
      if (member.kind() == Member.Kind.HEADER) {
        TypeOutline type = member.type();
        boolean grows =
            growth.stream().anyMatch(match -> makesPolicy(match, type)) || describesGrowth(member);
        boolean isDataOnly = !grows && holdsNoAmount(member);
        if (grows || isDataOnly || !type.supertypes().isEmpty()) {
          declared.add(new Declared(file.packageName(), type, grows, isDataOnly));
        }
      }
    }
    return declared;
  }

  /** {@code record RetryPolicy(Duration initialDelay, double multiplier)}. */
  private static boolean describesGrowth(Member header) {
    return header.type().kind() == TypeOutline.Kind.RECORD
        && PolicyWords.mayOwnPolicy(header.name())
        && PolicyWords.describeGrowth(header.tokens());
  }

  private static boolean holdsNoAmount(Member header) {
    TypeOutline type = header.type();
    return type.supertypes().isEmpty()
        && PolicyWords.hasStem(type.name())
        && PolicyWords.saysGrowingWait(type.name())
        && header.file().members().stream()
            .filter(member -> Code.isSame(member.type(), type))
            .noneMatch(
                member ->
                    member.mayMention(TypeNames::isAmount) || member.mayMention(Names::waits));
  }

  boolean isDataOnly(String name) {
    return dataOnly.contains(name) && !growing.containsKey(name);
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
            && ValueFlow.of(value).returned()
            && Names.timing(method.getNameAsString()).atLeast(Timing.TIME);
    if (methods <= MOST_METHODS_OF_A_PACER && isWaitedOut(growth, type)) {
      return true;
    }
    return methods <= MOST_METHODS_OF_A_POLICY
        && (Names.speaksOfRetry(type.name()) || handsOutDelay);
  }

  /** Whether the class waits for the growing value in a method that it offers for the purpose. */
  private static boolean isWaitedOut(Match growth, TypeOutline type) {
    List<Expression> waits =
        growth.construct() instanceof Expression value
            ? ValueFlow.of(value).waits().stream().map(ValueFlow.Step::value).toList()
            : List.of();
    return Stream.concat(Stream.of(growth.construct()), waits.stream())
        .map(Member::of)
        .anyMatch(member -> Code.isSame(member.type(), type) && onlyPauses(member));
  }

  /** {@code pause()}, {@code backOff()}; one with a loop polls for something. */
  private static boolean onlyPauses(Member member) {
    return member.syntax().orElse(null) instanceof MethodDeclaration method
        && !method.isPrivate()
        && !method.isStatic()
        && PolicyWords.pauses(method.getNameAsString())
        && member.findAll(Statement.class).stream().noneMatch(Syntax::isLoop);
  }

  /** Whether a type, as some code names it, is one of these and not a namesake. */
  boolean isPolicy(String name, String qualifier, Node user) {
    JavaFile file = Member.of(user).file();
    for (Declared policy : growing.getOrDefault(name, List.of())) {
      TypeOutline outer = policy.type().outer();
      boolean visible = policy.packageName().isEmpty() || file.refersTo(policy.packageName());
      boolean nestedThere =
          outer == null
              || (qualifier.isEmpty()
                  ? file.tokens().vocabulary().contains(outer.name())
                  : qualifier.equals(outer.name()));
      if (visible && nestedThere) {
        return true;
      }
    }
    return namedInScope.stream().anyMatch(named -> ("." + named).endsWith("." + name));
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
    Set<String> words = new HashSet<>(growing.keySet());
    namedInScope.forEach(policy -> words.add(policy.substring(policy.lastIndexOf('.') + 1)));
    return words;
  }
}
