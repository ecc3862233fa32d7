package dev.retrycensus.checker.java.bounds;

import static java.util.stream.Collectors.joining;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.detect.policy.LibraryUses;
import dev.retrycensus.checker.java.detect.policy.Uses;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.library.Argument;
import dev.retrycensus.checker.library.Call;
import dev.retrycensus.checker.library.DurationFactories;
import dev.retrycensus.checker.library.LibraryRule;
import dev.retrycensus.checker.library.Limit;
import dev.retrycensus.checker.library.PolicyFacts;
import dev.retrycensus.checker.library.PolicySchedule;
import dev.retrycensus.checker.library.PolicyUse;
import dev.retrycensus.checker.library.Versions;
import dev.retrycensus.checker.scenario.Assumptions;
import dev.retrycensus.checker.scenario.SettingValues;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Setting;
import dev.retrycensus.checker.source.Settings;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Witness;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the catalogue what a library makes of a policy, and leads its limits back to the code. */
final class LibraryPolicies {
  private final Workspace workspace;
  private final Versions versions;
  private final Configuration configuration;
  private final Scenarios scenarios;

  LibraryPolicies(Workspace workspace, Configuration configuration, Scenarios scenarios) {
    this.scenarios = scenarios;
    this.workspace = workspace;
    this.versions = Versions.of(workspace.tree());
    this.configuration = configuration;
  }

  Findings inCode(Slice slice, Assumptions assumptions) {
    Expression site = (Expression) slice.site();
    List<Node> known = knownSteps(site);
    boolean branches =
        known.stream()
            .anyMatch(s -> PolicyCalls.runs(s, site, true) != PolicyCalls.runs(s, site, false));
    List<List<Node>> paths =
        (branches ? Stream.of(true, false) : Stream.of(true))
            .map(outcome -> known.stream().filter(s -> PolicyCalls.runs(s, site, outcome)).toList())
            .toList();
    List<Node> steps = paths.get(0);
    List<Expression> arguments =
        known.stream()
            .flatMap(step -> PolicyCalls.arguments(step).stream())
            .flatMap(code -> Stream.concat(Stream.of(code), durationParts(code).stream()))
            .filter(LibraryPolicies::mayBeSetting)
            .toList();
    List<Schedule.Case> schedules = new ArrayList<>();
    List<PolicyFacts> all = new ArrayList<>();
    for (SettingValues.Case values : scenarios.values(arguments, assumptions)) {
      IdentityHashMap<Expression, Object> given = new IdentityHashMap<>();
      IntStream.range(0, arguments.size())
          .forEach(
              i -> values.values().get(i).ifPresent(value -> given.put(arguments.get(i), value)));
      for (int i = 0; i < paths.size(); i++) {
        PolicyUse use =
            new PolicyUse(
                paths.get(i).stream().map(step -> callOf(step, site, given)).toList(),
                Member.of(site).file().path(),
                Match.anchor(site).line);
        PolicyFacts facts =
            PolicySchedule.of(use, versions, configuration.assuming(assumptions.asGiven()));
        all.add(facts);
        String branch = paths.size() == 1 ? "" : i == 0 ? "conditions true" : "conditions false";
        String name =
            Stream.of(values.name(), branch).filter(part -> !part.isEmpty()).collect(joining(", "));
        schedules.add(new Schedule.Case(name, facts.schedule().restingOn(values.restsOn())));
      }
    }
    // A limit is offered if it holds for every caller, and on every path.
    List<Lead> leads =
        all.get(0).limits().stream()
            .filter(
                limit ->
                    all.stream()
                        .allMatch(
                            facts ->
                                facts.limits().stream()
                                    .anyMatch(other -> other.carrier() == limit.carrier())))
            .map(limit -> lead(limit, steps))
            .toList();
    Schedule schedule =
        schedules.size() == 1 ? schedules.get(0).schedule() : Schedule.worstOf(schedules);
    return findings(
        () -> storyOf(all.get(0), site),
        schedule,
        leads,
        all.stream().flatMap(facts -> facts.cautions().stream()).toList());
  }

  Findings inConfig(Construct site, Assumptions assumptions) {
    PolicyFacts facts =
        PolicySchedule.ofSetting(
            configuration.assuming(assumptions.asGiven()), versions, site.path(), site.line());
    return findings(
        () -> storyOf(facts),
        facts.schedule(),
        facts.limits().stream().map(limit -> lead(limit, List.of())).toList(),
        facts.cautions());
  }

  /** The witness for the setting on a line, as it is written. */
  Optional<Citation> cite(String path, int line) {
    List<Setting> settings =
        workspace
            .tree()
            .find(path)
            .map(file -> Settings.read(path, file.read()).settings())
            .orElse(List.of());
    return settings.stream()
        .filter(setting -> setting.line() == line)
        .findFirst()
        .map(
            setting -> {
              long count =
                  settings.stream()
                      .filter(
                          other ->
                              other.key().equals(setting.key())
                                  && other.value().equals(setting.value()))
                      .count();
              return new Citation(
                  new Witness(
                      path, setting.key() + "=" + setting.value(), count > 1 ? (int) count : 0),
                  path,
                  line);
            });
  }

  private static Findings findings(
      Supplier<Story> story, Schedule schedule, List<Lead> leads, List<Caution> cautions) {
    return new Findings(new Evidence(leads, List.of(), cautions), Optional.of(schedule), story);
  }

  private static Story storyOf(PolicyFacts facts) {
    return new Story(
        new Suggestion(facts.lifetime().orElse(null), facts.lifetimeReason()), List.of());
  }

  /** Where the library keeps no count, the one that the code hands to the policy tells. */
  private static Story storyOf(PolicyFacts facts, Expression site) {
    if (facts.lifetime().isPresent()) {
      return storyOf(facts);
    }
    List<Suggestion> counts =
        PolicyCalls.queries(site).stream()
            .map(query -> query.getArgument(0))
            .filter(count -> !Program.isConstant(count))
            .flatMap(count -> Counter.in(count).stream())
            .map(count -> new CounterStory(new Counter(count, false)).suggestion())
            .toList();
    if (counts.isEmpty()) {
      return storyOf(facts);
    }
    Suggestion first =
        counts.stream().filter(one -> one.lifetime() == null).findFirst().orElse(counts.get(0));
    return new Story(
        first.lifetime() == null
                || counts.stream().allMatch(one -> one.lifetime() == first.lifetime())
            ? first
            : new Suggestion(Lifetime.CALLER_DEFINED, "its users keep the count in different ways"),
        List.of());
  }

  private Lead lead(Limit limit, List<Node> steps) {
    List<String> when = limit.when().stream().toList();
    if (limit.origin() instanceof Limit.InSetting setting) {
      return Lead.of(limit.carrier(), limit.reason(), List.of(), Route.HERE)
          .citing(cite(setting.entry().path(), setting.entry().line()).stream().toList())
          .onlyWhen(when);
    }
    Limit.InCall origin = (Limit.InCall) limit.origin();
    Node step = steps.get(origin.call());
    Lead lead = Lead.of(limit.carrier(), limit.reason(), List.of(step), Route.HERE).onlyWhen(when);
    return origin.argument() == Limit.InCall.NO_ARGUMENT
        ? lead
        : lead.limitedBy(PolicyCalls.arguments(step).get(origin.argument()));
  }

  /** The steps that mean something to the site's library. */
  static List<Node> knownSteps(Expression site) {
    List<Node> found = PolicyCalls.of(site);
    Node own =
        found.stream().filter(step -> Code.isSame(step, site)).findAny().orElse(found.get(0));
    List<LibraryRule> rules = callOf(own, site, Map.of()).rules();
    Set<Node> known = Syntax.identitySet();
    for (Node step : found) {
      Call call = callOf(step, site, Map.of());
      boolean isForeign = step instanceof MemberValuePair && !known.contains(Syntax.parent(step));
      if (Code.isSame(step, own) || (!isForeign && PolicySchedule.reads(rules, call))) {
        known.add(step);
      }
    }
    boolean copies = PolicySchedule.isImmutable(rules);
    return found.stream()
        .filter(known::contains)
        .filter(step -> !copies || Code.isSame(step, own) || !isLost(step, known, site))
        .toList();
  }

  /** Whether the result of a run of setters is thrown away. */
  private static boolean isLost(Node step, Set<Node> known, Expression site) {
    return step instanceof MethodCallExpr call
        && (Branches.isDiscarded(call)
            || (Syntax.parent(call) instanceof MethodCallExpr next
                && (known.contains(next)
                    || !(Syntax.contains(next, site)
                        || BoundWords.runsPolicy(next.getNameAsString())))
                && Syntax.argumentIndex(next, call) < 0
                && isLost(next, known, site)));
  }

  /** The expression itself or, for a variable that is set once, its value. */
  private static Expression definition(Expression code) {
    List<Expression> values = Program.variable(code).map(Variable::values).orElse(List.of());
    return values.size() == 1 ? values.get(0) : code;
  }

  /** The amount and the unit of a duration that is not the JDK's. */
  private static List<Expression> durationParts(Expression code) {
    Expression maker = definition(code);
    return DurationFactories.has(Uses.qualifier(maker), Uses.name(maker))
        ? PolicyCalls.arguments(maker)
        : List.of();
  }

  private static @Nullable Object valueOf(Expression code, Map<Expression, Object> known) {
    if (code.isNullLiteralExpr()) {
      return Argument.NULL;
    }
    if (known.isEmpty() || known.containsKey(code)) {
      return plain(known.get(code));
    }
    List<Argument> parts =
        durationParts(code).stream()
            .map(part -> new Argument(Code.text(part), plain(known.get(part))))
            .toList();
    return DurationFactories.call(Uses.name(definition(code)), parts).orElse(null);
  }

  private static boolean mayBeSetting(Expression argument) {
    return !argument.isLambdaExpr()
        && !argument.isMethodReferenceExpr()
        && !argument.isClassExpr()
        && !argument.isAnnotationExpr()
        && !argument.isObjectCreationExpr();
  }

  private static Call callOf(Node step, Expression site, Map<Expression, Object> known) {
    LibraryUses libraries = new LibraryUses(Member.of(step).file());
    List<Argument> arguments =
        PolicyCalls.arguments(step).stream()
            .map(
                code ->
                    new Argument(
                        Code.text(code), valueOf(code, known), Names.unit(Syntax.nameOf(code))))
            .toList();
    int line = Match.anchor(step).line;
    if (step instanceof MemberValuePair attribute) {
      return new Call(
          ((AnnotationExpr) attribute.getParentNode().orElseThrow()).getName().getIdentifier(),
          attribute.getNameAsString(),
          arguments,
          List.of(),
          line);
    }
    if (step instanceof Expression code) {
      return new Call(
          Uses.qualifier(code).replace("?", ""),
          Uses.name(code),
          arguments,
          libraries.rulesAt(code),
          line);
    }
    String parent = Member.of(site).type().supertypes().get(0);
    return new Call("", parent, arguments, libraries.constructing(parent), line);
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Number number) {
      return Arithmetic.isWhole(number)
          ? (Object) number.longValue()
          : (Object) Double.valueOf(number.toString());
    }
    return value instanceof ChronoUnit unit ? Units.ofConstant(unit.name()) : value;
  }
}
