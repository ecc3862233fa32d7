package dev.retrycensus.checker.java.bounds;

import static java.util.stream.Collectors.joining;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.java.detect.policy.LibrarySteps;
import dev.retrycensus.checker.java.detect.policy.PolicyCalls;
import dev.retrycensus.checker.java.detect.policy.PolicyHolders;
import dev.retrycensus.checker.java.detect.policy.Uses;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.library.Argument;
import dev.retrycensus.checker.library.ConfigKeys;
import dev.retrycensus.checker.library.DurationFactories;
import dev.retrycensus.checker.library.JoinedFacts;
import dev.retrycensus.checker.library.Limit;
import dev.retrycensus.checker.library.PolicyContext;
import dev.retrycensus.checker.library.PolicyFacts;
import dev.retrycensus.checker.library.PolicySchedule;
import dev.retrycensus.checker.library.PolicyUse;
import dev.retrycensus.checker.library.Versions;
import dev.retrycensus.checker.scenario.Assumptions;
import dev.retrycensus.checker.scenario.SettingValues;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.Setting;
import dev.retrycensus.checker.source.Settings;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.registry.Lifetime;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.HashMap;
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
  private final PolicyContext context;
  private final Scenarios scenarios;

  LibraryPolicies(Workspace workspace, Configuration configuration, Scenarios scenarios) {
    this.scenarios = scenarios;
    this.workspace = workspace;
    this.context = contextOf(workspace, configuration);
  }

  static PolicyContext contextOf(Workspace workspace, Configuration configuration) {
    Map<Set<String>, Boolean> answers = new HashMap<>();
    return new PolicyContext(
        Versions.of(workspace.tree()),
        configuration,
        words -> answers.computeIfAbsent(words, any -> mentions(workspace, words)));
  }

  /** A word in quotes is a key, which a config file may have too. */
  private static boolean mentions(Workspace workspace, Set<String> words) {
    List<String> keys =
        words.stream()
            .filter(word -> word.startsWith("\""))
            .map(word -> word.replace("\"", ""))
            .toList();
    return workspace.mentioning(words).stream()
            .anyMatch(
                file ->
                    words.stream().anyMatch(workspace.java(file).tokens().vocabulary()::contains))
        || (!keys.isEmpty()
            && Stream.of(Language.PROPERTIES, Language.YAML)
                .flatMap(
                    language ->
                        workspace.tree().files(SourceFile.Role.PRODUCTION, language).stream())
                .map(SourceFile::read)
                .anyMatch(text -> keys.stream().anyMatch(key -> ConfigKeys.mayHave(text, key))));
  }

  Findings inCode(Slice slice, Assumptions assumptions) {
    Expression site = (Expression) slice.site();
    LibrarySteps found = LibrarySteps.of(site);
    List<Node> known = found.all();
    List<List<Node>> paths = found.paths();
    List<Node> steps = paths.get(0);
    List<Expression> arguments =
        known.stream()
            .flatMap(step -> found.valuesOf(step).stream())
            .flatMap(code -> Stream.concat(Stream.of(code), durationParts(code).stream()))
            .filter(LibraryPolicies::mayBeSetting)
            .toList();
    Optional<String> obstacle = obstacle(slice, known);
    List<Schedule.Case> schedules = new ArrayList<>();
    List<PolicyFacts> all = new ArrayList<>();
    for (SettingValues.Case values : scenarios.values(arguments, assumptions)) {
      IdentityHashMap<Expression, Object> given = new IdentityHashMap<>();
      IntStream.range(0, arguments.size())
          .forEach(
              i -> values.values().get(i).ifPresent(value -> given.put(arguments.get(i), value)));
      for (int i = 0; i < paths.size(); i++) {
        PolicyUse use = found.use(paths.get(i), code -> valueOf(code, given));
        PolicyFacts facts =
            obstacle
                .map(PolicyFacts::unknown)
                .orElseGet(() -> PolicySchedule.of(use, context.assuming(assumptions.asGiven())));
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
    PolicyFacts joined = JoinedFacts.worst(all);
    Schedule schedule =
        schedules.size() == 1 ? schedules.get(0).schedule() : Schedule.worstOf(schedules);
    return findings(() -> storyOf(all.get(0), site), schedule, leads, joined.cautions())
        .of(new Operation(PolicyTargets.nameOf(site).orElse(null), joined.operation().retriesOn()))
        .with(joined.timeouts());
  }

  /** Why the library's formula does not hold here, if it does not. */
  private static Optional<String> obstacle(Slice slice, List<Node> steps) {
    if (steps.stream().anyMatch(step -> !PolicyTargets.overrides(step).isEmpty())) {
      return Optional.of("a subclass overrides how the library retries");
    }
    boolean isUnfinished =
        slice.form() != Form.LIBRARY
            && Branches.memberOf(slice.site()) instanceof MethodDeclaration method
            && Code.typeOf(method).matches("[\\w.]*Builder(<.*)?")
            && Program.callers(method).calls().size() != 1;
    return isUnfinished ? Optional.of("its builder is finished elsewhere") : Optional.empty();
  }

  Findings inConfig(Construct site, Assumptions assumptions) {
    PolicyFacts facts =
        PolicySchedule.ofSetting(context.assuming(assumptions.asGiven()), site.path(), site.line());
    return findings(
            () -> storyOf(facts),
            facts.schedule(),
            facts.limits().stream().map(limit -> lead(limit, List.of())).toList(),
            facts.cautions())
        .of(facts.operation())
        .with(facts.timeouts());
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
        PolicyHolders.queries(site).stream()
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

    if (known.isEmpty() || known.containsKey(code)) {
      return LibrarySteps.plain(known.get(code));
    }
    List<Argument> parts =
        durationParts(code).stream()
            .map(part -> new Argument(Code.text(part), LibrarySteps.plain(known.get(part))))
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
}
