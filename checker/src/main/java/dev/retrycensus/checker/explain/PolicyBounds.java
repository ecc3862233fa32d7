package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.detect.policy.Chain;
import dev.retrycensus.checker.java.detect.policy.LibraryUses;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Writes;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.library.LibraryRule;
import dev.retrycensus.checker.library.LibraryRule.Limit;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.Words;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Lifetime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The bounds that a policy is built with: by the catalogue, or by the names of its settings. */
final class PolicyBounds {
  private static final Set<String> MOST = Words.set("max maximum cap ceiling limit upper");
  private static final Set<String> WHOLE = Words.set("total elapsed deadline overall expiration");
  private static final Set<String> COUNTED = Words.set("retry retries attempts tries");

  private static final Set<String> ONE_WAIT = Words.set("sleep wait delay interval");

  private final Expression site;
  private final Chain chain;
  private final Inquiry inquiry;

  PolicyBounds(Expression site, Inquiry inquiry) {
    this.site = site;
    this.chain = Chain.around(site);
    this.inquiry = inquiry;
  }

  /** A setter outweighs an argument, and an argument the default. */
  void offerByCatalogue() {
    LibraryUses libraries = new LibraryUses(Member.of(site).file());
    Map<Carrier, Lead> best = new EnumMap<>(Carrier.class);
    List<Expression> uses = new ArrayList<>(List.of(site));
    uses.addAll(chain.calls());
    for (Class<?> kind : List.of(Limit.Setter.class, Limit.Argument.class, Limit.Default.class)) {
      for (Expression use : uses) {
        for (LibraryRule rule : libraries.rulesAt(use)) {
          rule.limits().stream()
              .filter(kind::isInstance)
              .forEach(
                  limit ->
                      lead(limit, use, rule.library())
                          .ifPresent(lead -> best.putIfAbsent(limit.carrier(), lead)));
        }
      }
    }
    best.values().forEach(this::offerUnlessOff);
  }

  private Optional<Lead> lead(Limit limit, Expression use, String library) {
    if (limit instanceof Limit.Setter setter) {
      return setting(setter);
    }
    if (limit instanceof Limit.Argument argument) {
      List<Expression> given =
          use instanceof NodeWithArguments<?> call ? call.getArguments() : List.of();
      if (given.size() < argument.position()
          || (argument.arity() != 0 && argument.arity() != given.size())) {
        return Optional.empty();
      }
      return Optional.of(
          set(
              limit.carrier(),
              "argument " + argument.position(),
              given.get(argument.position() - 1),
              use));
    }
    String reason =
        library
            + "'s default is "
            + ((Limit.Default) limit).value()
            + ", unless it is set elsewhere";
    return Optional.of(Lead.of(limit.carrier(), reason, List.of(use), Route.HERE));
  }

  /** A call of the chain or of one around it, or an attribute of the annotation or its parent. */
  private Optional<Lead> setting(Limit.Setter setter) {
    List<Node> places = new ArrayList<>(chain.calls());
    for (Node outer = site;
        outer instanceof Expression || outer instanceof MemberValuePair;
        outer = Syntax.parent(outer)) {
      if (outer instanceof NormalAnnotationExpr annotation) {
        places.addAll(annotation.getPairs());
      } else if (outer instanceof MethodCallExpr call) {
        for (MethodCallExpr link : Chain.around(call).calls()) {
          places.add(link);
          link.getArguments().stream().filter(Expression::isMethodCallExpr).forEach(places::add);
        }
      } else if (outer instanceof LambdaExpr) {
        break;
      }
    }
    for (Node place : places) {
      if (place instanceof MemberValuePair pair
          && setter.names().contains(pair.getNameAsString())) {
        return Optional.of(set(setter.carrier(), pair.getNameAsString(), pair.getValue(), pair));
      }
      if (place instanceof MethodCallExpr call && setter.names().contains(call.getNameAsString())) {
        return Optional.of(
            set(
                setter.carrier(),
                call.getNameAsString(),
                call.getArguments().getFirst().orElse(call),
                call));
      }
    }
    return Optional.empty();
  }

  /** For a policy of the tree's own: each argument, by its parameter's name or its setter's. */
  void offerByNames() {
    List<Expression> uses = new ArrayList<>(chain.calls());
    if (uses.stream().noneMatch(call -> Code.isSame(call, site))) {
      uses.add(0, site);
    }
    for (Expression use : uses) {
      List<Expression> arguments =
          use instanceof NodeWithArguments<?> call ? call.getArguments() : List.of();
      List<CallableDeclaration<?>> callees = inquiry.declarations().callees(use);
      for (int i = 0; i < arguments.size(); i++) {
        Expression argument = arguments.get(i);
        List<String> names = new ArrayList<>();
        if (arguments.size() == 1 && use.isMethodCallExpr()) {
          names.add(Calls.calledName(use));
        }
        names.add(
            callees.isEmpty()
                ? Syntax.nameOf(argument)
                : callees.get(0).getParameter(i).getNameAsString());
        if (!argument.isLambdaExpr()
            && !argument.isClassExpr()
            && !argument.isMethodReferenceExpr()) {
          names.stream()
              .flatMap(
                  name ->
                      carrierOf(name).map(carrier -> set(carrier, name, argument, use)).stream())
              .findFirst()
              .ifPresent(this::offerUnlessOff);
        }
      }
    }
  }

  /** What a setting limits, by its name. */
  private static Optional<Carrier> carrierOf(String name) {
    Words words = Words.of(name);
    boolean timed = Names.timing(name) != Timing.NONE || words.has("period") || words.has("expiry");
    if (timed && (words.hasAny(WHOLE) || (words.hasAny(MOST) && spansRetries(words)))) {
      return Optional.of(Carrier.MAX_WINDOW);
    }
    if (timed) {
      return words.hasAny(MOST) && !words.has("jitter")
          ? Optional.of(Carrier.MAX_DELAY)
          : Optional.empty();
    }
    boolean counts =
        words.hasAny(MOST)
            || words.has("count")
            || words.has("num")
            || words.has("times")
            || COUNTED.contains(name);
    return words.hasAny(COUNTED) && counts ? Optional.of(Carrier.MAX_ATTEMPTS) : Optional.empty();
  }

  /** {@code maxDuration}, {@code maxRetryTime}; not {@code maxBackoffTime}. */
  private static boolean spansRetries(Words words) {
    boolean ofRetries = words.has("retry") && (words.has("time") || words.has("duration"));
    return !words.hasAny(ONE_WAIT)
        && (ofRetries || (words.has("duration") && !words.has("backoff")));
  }

  /** Offers the guards around the calls on the variable that holds the policy. */
  void offerAroundUses() {
    Node holder = Syntax.parent(chain.parts().get(0));
    Optional<Variable> variable =
        holder instanceof VariableDeclarator declarator
            ? Optional.of(Variable.declaredBy(declarator))
            : Optional.ofNullable(holder).flatMap(Writes::target).flatMap(Variable::of);
    List<MethodCallExpr> calls = new ArrayList<>();
    for (Expression mention : variable.map(Variable::mentions).orElse(List.of())) {
      if (Syntax.parent(mention) instanceof MethodCallExpr call
          && chain.calls().stream().noneMatch(own -> Code.isSame(own, call))) {
        calls.add(call);
        inquiry.note(Topic.USE, "is used in " + Member.of(call).name(), call);
      }
    }
    for (MethodCallExpr call : calls) {
      Route route = new Route(1, false, calls.size() > 1 ? Member.of(call).symbol() : null);
      new Guards(call, inquiry).all().forEach(guard -> new Stops(inquiry).judge(guard, route));
    }
  }

  /** The file that declares the policy's type or factory, if this tree has it. */
  Optional<JavaFile> declaringFile() {
    Optional<Member> declared =
        site instanceof ObjectCreationExpr
            ? inquiry.declarations().typeOf(site).flatMap(inquiry.declarations()::header)
            : inquiry.declarations().callees(site).stream().findFirst().map(Member::of);
    return declared.map(Member::file);
  }

  Suggestion suggestion() {
    boolean runs =
        site.isAnnotationExpr()
            || chain.calls().stream()
                .anyMatch(call -> call.getNameAsString().matches("run|execute|call|retryWhen"))
            || Branches.enclosing(site, outer -> Calls.calledName(outer).equals("retryWhen"))
                .isPresent();
    return runs
        ? new Suggestion(Lifetime.IN_CYCLE, "the policy is applied to one operation at a time")
        : new Suggestion(null, "it depends on who keeps the count for this policy");
  }

  private static Lead set(Carrier carrier, String setting, Expression value, Node code) {
    return Lead.of(
            carrier,
            setting.equals(Code.text(value))
                ? "it is given " + setting
                : setting + " is " + Code.text(value),
            List.of(code),
            Route.HERE)
        .limitedBy(value);
  }

  /** Libraries spell "no limit" as -1 or as the largest number. */
  private void offerUnlessOff(Lead lead) {
    Optional<Expression> off =
        lead.limits().stream()
            .filter(
                value -> Code.text(value).matches("-\\d+L?|null") || LimitSources.isEndless(value))
            .findFirst();
    off.ifPresentOrElse(
        value -> inquiry.note(Topic.CAUTION, "this value sets no " + lead.carrier().label(), value),
        () -> inquiry.offer(lead));
  }
}
