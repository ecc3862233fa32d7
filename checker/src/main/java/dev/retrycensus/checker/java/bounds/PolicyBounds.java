package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.java.detect.policy.Chain;
import dev.retrycensus.checker.java.detect.policy.LibraryUses;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.library.LibraryRule;
import dev.retrycensus.checker.library.LibraryRule.Limit;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Lifetime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The bounds that a policy is built with: by the catalogue, or by the names of its settings. */
final class PolicyBounds extends Search {

  private final Slice slice;
  private final Expression site;
  private final Chain chain;

  PolicyBounds(Slice slice) {
    this.slice = slice;
    this.site = (Expression) slice.site();
    this.chain = Chain.around(site);
  }

  /** A setter outweighs an argument, and an argument the default. */
  void offerByCatalogue() {
    LibraryUses libraries = new LibraryUses(Member.of(site).file());
    Map<Carrier, Lead> best = new EnumMap<>(Carrier.class);
    List<Expression> uses = new ArrayList<>(List.of(site));
    chain.calls().forEach(call -> uses.addAll(Branches.within(call, MethodCallExpr.class)));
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
      List<CallableDeclaration<?>> callees = Program.callees(use);
      for (int i = 0; i < arguments.size(); i++) {
        Expression argument = arguments.get(i);
        List<String> names = new ArrayList<>();
        if (arguments.size() == 1 && use.isMethodCallExpr()) {
          names.add(Calls.calledName(use));
        }
        names.add(
            callees.isEmpty() || i >= callees.get(0).getParameters().size()
                ? Syntax.nameOf(argument)
                : callees.get(0).getParameter(i).getNameAsString());
        if (!argument.isLambdaExpr()
            && !argument.isClassExpr()
            && !argument.isMethodReferenceExpr()) {
          names.stream()
              .flatMap(
                  name ->
                      BoundWords.carrierOfSetting(name)
                          .map(carrier -> set(carrier, name, argument, use))
                          .stream())
              .findFirst()
              .ifPresent(this::offerUnlessOff);
        }
      }
    }
  }

  /** A policy of the tree's own may have a bound built in, which no argument shows. */
  void offerBuiltIn(List<Lead> leads, JavaFile policy) {
    Set<Carrier> given = evidence().leads().stream().map(Lead::carrier).collect(Collectors.toSet());
    for (Lead lead : leads) {
      if (!given.contains(lead.carrier())
          && lead.citations().stream()
              .allMatch(citation -> citation.path().equals(policy.path()))) {
        offer(
            new Lead(
                lead.carrier(),
                "in the policy, " + lead.reason(),
                lead.when(),
                lead.citations(),
                lead.limits().stream().filter(Program::isConstant).toList(),
                lead.route()));
      }
    }
  }

  /** Offers the guards around the calls on the variable that holds the policy. */
  void offerAroundUses() {
    Node holder = Syntax.parent(chain.parts().get(0));
    Optional<Variable> variable = Optional.ofNullable(holder).flatMap(Write::variableOf);
    List<MethodCallExpr> calls = new ArrayList<>();
    for (Expression mention : variable.map(Variable::mentions).orElse(List.of())) {
      if (Syntax.parent(mention) instanceof MethodCallExpr call
          && chain.calls().stream().noneMatch(own -> Code.isSame(own, call))) {
        calls.add(call);
        note(Topic.USE, "is used in " + Member.of(call).name(), call);
      }
    }
    GuardBounds guards = new GuardBounds(slice);
    for (MethodCallExpr call : calls) {
      Route route = new Route(1, false, calls.size() > 1 ? Member.of(call).symbol() : null);
      guards.judge(new Slice.Part(call, route));
    }
    include(guards.evidence());
  }

  /** The file that declares the policy's type or factory, if this tree has it. */
  Optional<JavaFile> declaringFile() {
    Optional<Member> declared =
        site instanceof ObjectCreationExpr
            ? Program.typeOf(site).flatMap(TypeName::header)
            : Program.callees(site).stream().findFirst().map(Member::of);
    return declared.map(Member::file);
  }

  Suggestion suggestion() {
    boolean runs =
        site.isAnnotationExpr()
            || chain.calls().stream()
                .anyMatch(call -> BoundWords.runsPolicy(call.getNameAsString()))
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
                value ->
                    value.isNullLiteralExpr()
                        || Program.number(value).orElse(0) < 0
                        || Program.isEndless(value))
            .findFirst();
    off.ifPresentOrElse(
        value -> note(Topic.CAUTION, "this value sets no " + lead.carrier().label(), value),
        () -> offer(lead));
  }
}
