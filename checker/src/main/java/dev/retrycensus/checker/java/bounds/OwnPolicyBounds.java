package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.java.detect.policy.Chain;
import dev.retrycensus.checker.java.detect.policy.PolicyCalls;
import dev.retrycensus.checker.java.detect.policy.Uses;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counter;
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
import dev.retrycensus.checker.scenario.Policy;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Lifetime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The bounds of a policy that no catalogue lists: by the names of its settings, and by the code of
 * its class.
 */
final class OwnPolicyBounds extends Search {

  private final Slice slice;
  private final Expression site;
  private final Chain chain;

  /** The limits that an argument speaks of, even to switch them off. */
  private final Set<Carrier> given = EnumSet.noneOf(Carrier.class);

  OwnPolicyBounds(Slice slice) {
    this.slice = slice;
    this.site = (Expression) slice.site();
    this.chain = Chain.around(site);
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
      List<Parameter> parameters = parametersOf(use);
      for (int i = 0; i < arguments.size(); i++) {
        Expression argument = arguments.get(i);
        List<String> names = new ArrayList<>();
        // What a variable is called says little of the parameter that it is passed for.
        boolean isGuess = use.isObjectCreationExpr() && i >= parameters.size();
        if (arguments.size() == 1 && use.isMethodCallExpr()) {
          names.add(Calls.calledName(use));
        }
        if (i == 1 && use instanceof MethodCallExpr call) {
          Uses.keySetBy(call).ifPresent(names::add);
        }
        names.add(
            i < parameters.size() ? parameters.get(i).getNameAsString() : Syntax.nameOf(argument));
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
              .map(lead -> isGuess ? lead.byNameAlone() : lead)
              .ifPresent(this::offerUnlessOff);
        }
      }
    }
  }

  /** A policy of the tree's own may have a bound built in, which no argument shows. */
  void offerBuiltIn(List<Lead> leads, JavaFile policy) {
    for (Lead lead : leads) {
      if (!given.contains(lead.carrier())
          && lead.citations().stream()
              .allMatch(citation -> citation.path().equals(policy.path()))) {
        offer(lead.builtIn());
      }
    }
  }

  /** Offers the guards around the calls on the variable that holds the policy. */
  void offerAroundUses() {
    List<MethodCallExpr> calls = callsOnHolder();
    calls.forEach(call -> note(Topic.USE, "is used in " + Member.of(call).name(), call));
    GuardBounds guards = new GuardBounds(slice);
    for (MethodCallExpr call : calls) {
      Route route = new Route(1, false, calls.size() > 1 ? Member.of(call).symbol() : null);
      guards.judge(new Slice.Part(call, route));
    }
    include(guards.evidence());
  }

  /**
   * The files that declare the policy's type or factory and their supertypes, as far as this tree
   * has them.
   */
  Set<String> declaringFiles() {
    return Stream.concat(Stream.of(site), chain.calls().stream())
        .flatMap(
            code ->
                Stream.concat(
                    Program.typeOf(code).stream(),
                    Program.callees(code).stream()
                        .map(callee -> TypeName.declaring(Member.of(callee)))))
        .flatMap(type -> type.ancestry().stream())
        .map(header -> header.file().path())
        .collect(Collectors.toSet());
  }

  /** The longest part of the chain that gives an object of this class. */
  Optional<Policy> objectOf(Member header, Scenarios scenarios) {
    List<Expression> links = new ArrayList<>(List.of(site));
    chain.calls().stream()
        .filter(call -> Syntax.contains(chain.parts().get(0), call))
        .forEach(links::add);
    Optional<Variable> holder = holder();
    return links.stream()
        .filter(
            link ->
                Program.typeOf(link).stream()
                    .flatMap(own -> own.ancestry().stream())
                    .anyMatch(above -> Code.isSame(above.type(), header.type())))
        .max(Comparator.comparing(Syntax::end))
        .flatMap(code -> scenarios.policy(code, header, use -> isUse(use, holder)));
  }

  /** What the whole chain gives, if that is of a class of the tree. */
  Optional<Policy> object(Scenarios scenarios) {
    return Program.typeOf(chain.parts().get(0))
        .flatMap(TypeName::header)
        .flatMap(header -> objectOf(header, scenarios));
  }

  /** A call in this file, on the policy's own variable or on one that is handed the policy. */
  private boolean isUse(Node use, Optional<Variable> holder) {
    Optional<Variable> receiver =
        use instanceof MethodCallExpr call
            ? call.getScope().flatMap(Program::variable)
            : Optional.empty();
    return Code.isSame(Member.of(use).file(), Member.of(site).file())
        && (Syntax.contains(use, site)
            || (receiver.isPresent()
                && (receiver.equals(holder) || receiver.get().kind() == Variable.Kind.PARAMETER)));
  }

  /** The site, its chain, and the setters that are later called on the variable that holds it. */
  List<Node> steps() {
    Set<Node> steps = Syntax.identitySet();
    List<Node> ordered = new ArrayList<>();
    Stream<Node> later =
        PolicyCalls.of(site).stream()
            .filter(
                step ->
                    step instanceof MemberValuePair
                        || (step instanceof MethodCallExpr call
                            && BoundWords.isSetting(call.getNameAsString())
                            && Branches.isDiscarded(Syntax.largestAround(call))
                            && !Syntax.contains(Syntax.largestAround(site), call)));
    Stream.of(
            Stream.<Node>of(site),
            chain.calls().stream()
                .filter(
                    call ->
                        call.getArguments().stream()
                            .noneMatch(
                                argument ->
                                    argument.isLambdaExpr() || argument.isMethodReferenceExpr()))
                .map(Node.class::cast),
            later)
        .flatMap(some -> some)
        .filter(steps::add)
        .forEach(ordered::add);
    return ordered;
  }

  /** {@code growth} holds the sites in the policy's class. */
  Suggestion suggestion(List<Slice> growth) {
    boolean runs =
        site.isAnnotationExpr()
            || chain.calls().stream()
                .anyMatch(call -> BoundWords.runsPolicy(call.getNameAsString()))
            || Branches.enclosing(site, outer -> Calls.calledName(outer).equals("retryWhen"))
                .isPresent();
    if (runs) {
      return new Suggestion(Lifetime.IN_CYCLE, "the policy is applied to one operation at a time");
    }
    return growth.stream()
        .flatMap(inside -> inside.counter().stream())
        .flatMap(counter -> counter.sources().stream())
        .flatMap(source -> source.variable().stream())
        .filter(count -> declaringFiles().contains(count.home().file().path()))
        .flatMap(count -> byKeeperOf(count).stream())
        .findFirst()
        .orElse(new Suggestion(null, "it depends on who keeps the count for this policy"));
  }

  /** The count is the policy's own, or comes from a library that calls it, or from its users. */
  private Optional<Suggestion> byKeeperOf(Variable count) {
    if (count.kind() == Variable.Kind.FIELD) {
      return holder()
          .map(
              holder ->
                  new Suggestion(
                      holder.outlivesCall() ? Lifetime.PROCESS_LOCAL : Lifetime.IN_CYCLE,
                      "the policy keeps the count, and lives as long as " + holder.name()));
    }
    if (!(count.declaration().orElse(null) instanceof Parameter parameter)) {
      return Optional.empty();
    }
    if (count.callers().calls().isEmpty()) {
      return Optional.of(
              new Suggestion(
                  Lifetime.IN_CYCLE, "a library calls the policy with the count of one operation"))
          .filter(
              any ->
                  count
                      .home()
                      .syntax()
                      .filter(method -> method.isAnnotationPresent("Override"))
                      .isPresent());
    }
    List<MethodCallExpr> uses = callsOnHolder();
    return count.callers().calls().stream()
        .filter(call -> uses.stream().anyMatch(use -> Code.isSame(use, call.node())))
        .flatMap(call -> call.argumentFor(parameter).flatMap(Counter::in).stream())
        .map(passed -> new CounterStory(new Counter(passed, false)).suggestion())
        .filter(suggestion -> suggestion.lifetime() != null)
        .max(Comparator.comparing(Suggestion::lifetime));
  }

  private static List<Parameter> parametersOf(Expression use) {
    List<CallableDeclaration<?>> callees = Program.callees(use);
    if (!callees.isEmpty()) {
      return callees.get(0).getParameters();
    }
    return use instanceof ObjectCreationExpr made
            && TypeName.of(made.getType()).header().flatMap(Member::syntax).orElse(null)
                instanceof RecordDeclaration components
        ? components.getParameters()
        : List.of();
  }

  private Optional<Variable> holder() {
    return chain.parts().get(0).getParentNode().flatMap(Write::variableOf);
  }

  private List<MethodCallExpr> callsOnHolder() {
    List<MethodCallExpr> calls = new ArrayList<>();
    for (Expression mention : holder().map(Variable::mentions).orElse(List.of())) {
      if (Syntax.parent(mention) instanceof MethodCallExpr call
          && chain.calls().stream().noneMatch(own -> Code.isSame(own, call))) {
        calls.add(call);
      }
    }
    return calls;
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
    given.add(lead.carrier());
    Optional<Expression> off =
        lead.limits().stream()
            .filter(
                value ->
                    value.isNullLiteralExpr()
                        || Program.number(value).orElse(0) < 0
                        || Program.isEndless(value))
            .findFirst();
    off.ifPresentOrElse(
        value ->
            caution(
                Fault.LIMIT_SWITCHED_OFF,
                Code.text(value) + " sets no " + lead.carrier().label(),
                value),
        () -> offer(lead));
  }
}
