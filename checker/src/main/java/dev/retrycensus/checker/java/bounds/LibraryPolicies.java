package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MemberValuePair;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.detect.policy.LibraryUses;
import dev.retrycensus.checker.java.detect.policy.Uses;
import dev.retrycensus.checker.java.eval.Assumptions;
import dev.retrycensus.checker.java.eval.SettingValues;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.library.Argument;
import dev.retrycensus.checker.library.Call;
import dev.retrycensus.checker.library.Limit;
import dev.retrycensus.checker.library.PolicyFacts;
import dev.retrycensus.checker.library.PolicySchedule;
import dev.retrycensus.checker.library.PolicyUse;
import dev.retrycensus.checker.library.Versions;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Setting;
import dev.retrycensus.checker.source.Settings;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.registry.Witness;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks the catalogue what a library makes of a policy, and leads its limits back to the code. */
final class LibraryPolicies {
  private final Workspace workspace;
  private final Versions versions;
  private final Configuration configuration;

  LibraryPolicies(Workspace workspace, Configuration configuration) {
    this.workspace = workspace;
    this.versions = Versions.of(workspace.tree());
    this.configuration = configuration;
  }

  Findings inCode(Slice slice, Assumptions assumptions) {
    Expression site = (Expression) slice.site();
    List<Node> steps = PolicyCalls.of(site);
    List<Expression> arguments =
        steps.stream()
            .flatMap(step -> PolicyCalls.arguments(step).stream())
            .filter(LibraryPolicies::mayBeSetting)
            .toList();
    List<Schedule.Case> schedules = new ArrayList<>();
    List<PolicyFacts> all = new ArrayList<>();
    for (SettingValues.Case values :
        SettingValues.of(arguments, slice, configuration, assumptions)) {
      IdentityHashMap<Expression, Object> known = new IdentityHashMap<>();
      IntStream.range(0, arguments.size())
          .forEach(
              i -> values.values().get(i).ifPresent(value -> known.put(arguments.get(i), value)));
      PolicyUse use =
          new PolicyUse(
              steps.stream().map(step -> callOf(step, site, known)).toList(),
              Member.of(site).file().path(),
              Match.anchor(site).line);
      PolicyFacts facts =
          PolicySchedule.of(use, versions, configuration.assuming(assumptions.asGiven()));
      all.add(facts);
      schedules.add(new Schedule.Case(values.name(), facts.schedule().restingOn(values.restsOn())));
    }
    // A limit is offered if it holds for every caller.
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
        all.get(0),
        schedule,
        leads,
        all.stream().flatMap(facts -> facts.cautions().stream()).toList());
  }

  Findings inConfig(Construct site, Assumptions assumptions) {
    PolicyFacts facts =
        PolicySchedule.ofSetting(
            configuration.assuming(assumptions.asGiven()), versions, site.path(), site.line());
    return findings(
        facts,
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
            .flatMap(file -> Settings.read(path, file.read()))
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
      PolicyFacts facts, Schedule schedule, List<Lead> leads, List<Caution> cautions) {
    return new Findings(
        new Evidence(leads, List.of(), cautions),
        Optional.of(schedule),
        () ->
            new Story(
                new Suggestion(facts.lifetime().orElse(null), facts.lifetimeReason()), List.of()));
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
                        Code.text(code),
                        code.isNullLiteralExpr() ? Argument.NULL : plain(known.get(code))))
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
