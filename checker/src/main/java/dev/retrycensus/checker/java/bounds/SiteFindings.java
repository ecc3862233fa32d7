package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.scenario.AdviceRuns;
import dev.retrycensus.checker.scenario.Assumptions;
import dev.retrycensus.checker.scenario.CallPath;
import dev.retrycensus.checker.scenario.Policy;
import dev.retrycensus.checker.scenario.RetryRuns;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.Reading;
import dev.retrycensus.checker.source.Settings;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Lifetime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Works out the bounds, the schedule and the cautions of a site, in the way that its form needs.
 */
final class SiteFindings {
  private final Workspace workspace;
  private final List<Construct> sites;
  private final Scenarios scenarios;
  private final LibraryPolicies libraries;
  private final SharedRetries shared;

  SiteFindings(
      Workspace workspace,
      List<Construct> sites,
      Scenarios scenarios,
      LibraryPolicies libraries,
      SharedRetries shared) {
    this.shared = shared;
    this.workspace = workspace;
    this.sites = sites;
    this.scenarios = scenarios;
    this.libraries = libraries;
  }

  Findings of(Construct site, Assumptions assumptions, boolean forReviewer) {
    List<SharedRetries.Way> ways = shared.waysOf(site);
    if (!ways.isEmpty()) {
      return CallFindings.of(
          ways,
          (code, path) -> byForm(code, assumptions.through(path), forReviewer),
          workspace.tree()::isDependency);
    }
    Findings own = byForm(site, assumptions.through(shared.of(site).ownOrAny()), forReviewer);
    List<Schedule> served =
        shared.takersOf(site).stream()
            .flatMap(call -> of(call, assumptions, false).schedule().stream())
            .toList();
    return served.isEmpty() ? own : own.with(Schedule.worstOfPaths(served));
  }

  boolean isWaitedFor(Construct delay, CallPath path) {
    return SiteNodes.find(workspace, delay)
        .filter(
            node ->
                scenarios
                    .runs(new Slice(node, delay.form()), null, Assumptions.none().through(path))
                    .isWaitedFor())
        .isPresent();
  }

  private Findings byForm(Construct site, Assumptions assumptions, boolean forReviewer) {
    if (site.isSetting()) {
      return libraries.inConfig(site, assumptions);
    }
    if (site.form() == Form.UNREAD) {
      return UnreadSites.findings(site);
    }
    Node node = site.form() == Form.UNPARSED ? null : SiteNodes.find(workspace, site).orElse(null);
    if (node == null) {
      return Findings.unknown(site.form(), whyUnparsed(site));
    }

    if (site.form() == Form.CALL) {
      return CallFindings.outside(node, scenarios.tree());
    }
    if (site.form().family() != Family.POLICY && Crowds.isInOne(node)) {
      return Findings.unknown(site.form(), Crowds.WHY);
    }
    if (site.form().family() != Family.POLICY
        && site.form() != Form.WRITE
        && !Scenarios.canRun(node)) {
      return Findings.unknown(site.form(), "it stands in no code that runs");
    }
    Slice slice = new Slice(node, site.form());
    return switch (site.form().family()) {
      case GROWTH -> growth(slice, site.likelyRetry(), assumptions, forReviewer);
      case POLICY ->
          site.form().isCatalogued()
              ? libraries.inCode(slice, assumptions)
              : ownPolicy(slice, assumptions, forReviewer);
      case RETRY_AFTER ->
          site.form() == Form.WRITE ? write(slice) : read(slice, assumptions, forReviewer);
      case RETRY_LOOP ->
          site.form().reenters() ? reentry(slice, assumptions) : loop(slice, assumptions);
    };
  }

  private String whyUnparsed(Construct site) {
    Reading reading =
        workspace
            .tree()
            .find(site.path())
            .filter(file -> Language.of(file.path()).isConfig())
            .map(file -> Settings.read(file.path(), file.read()))
            .orElse(null);
    return reading instanceof Reading.Malformed file
        ? "the file cannot be parsed: " + file.fault()
        : SiteNodes.members(workspace, site).stream()
            .filter(member -> member.begin().line == site.line())
            .flatMap(member -> member.tooSlowToParse().stream())
            .findFirst()
            .map(what -> "the member is not parsed, since it has " + what)
            .orElse("the member cannot be parsed");
  }

  private Findings growth(
      Slice slice, boolean likelyRetry, Assumptions assumptions, boolean forReviewer) {
    boolean seemsRetry = likelyRetry || !slice.waits().isEmpty();
    Optional<Schedule> none =
        Optional.of(Schedule.unknown("the site's value reaches no wait that is in sight"));
    boolean isOpen = !seemsRetry && scenarios.mayBeWaitedFor(slice);
    if (!seemsRetry && !isOpen && !forReviewer) {
      return Findings.nothing(none, "").serving(() -> Served.NO_WAIT);
    }
    RetryRuns runs = scenarios.runs(slice, null, assumptions);
    boolean mayRetry = seemsRetry || (isOpen && runs.isWaitedFor());
    Evidence evidence = growthBounds(slice, mayRetry);
    Supplier<Story> story =
        () -> {
          CounterStory counter = slice.counter().map(CounterStory::new).orElse(null);
          return new Story(
              counter == null ? new Suggestion(null, "no counter was found") : counter.suggestion(),
              counter == null ? List.of() : counter.evidence().facts(),
              List.of(),
              Optional.empty(),
              // A delay may also pace a retry by a test, as the number of rounds to sit out does.
              slice.reachesNoWait() && !runs.isWaitedFor() && !(likelyRetry && slice.isCompared()),
              Optional.of(runs.forecast()));
        };
    return mayRetry
        ? confirmed(evidence, runs, story)
            .serving(
                () ->
                    slice.reachesNoWait() && !runs.isWaitedFor()
                        ? Served.NO_WAIT
                        : new Served(true, runs.waitingForSite()))
        : new Findings(new Evidence(evidence.leads(), evidence.facts(), List.of()), none, story)
            .serving(() -> Served.NO_WAIT);
  }

  private static Evidence growthBounds(Slice slice, boolean mayRetry) {
    Counter counter = slice.counter().orElse(null);
    GuardBounds guards = new GuardBounds(slice);
    // The loops of a look-alike's callers would only be noise.
    slice.parts(mayRetry && (counter == null || !counter.isLocal())).forEach(guards::judge);
    Evidence evidence = DelayBounds.of(slice);
    if (counter != null && !counter.feedsBack()) {
      evidence = evidence.plus(CounterClamps.of(slice.site(), counter));
      SiblingLimits.judge(slice.site(), counter, guards);
    }
    return evidence.plus(guards.evidence());
  }

  private Findings confirmed(Evidence found, RetryRuns runs, Supplier<Story> story) {
    Schedule schedule = runs.schedule();
    boolean mayBeLimited =
        found.leads().stream().anyMatch(lead -> lead.carrier() != Carrier.MAX_DELAY);
    List<Caution> cautions = new ArrayList<>(runs.cautions(mayBeLimited));
    NestedRetries nested =
        new NestedRetries(
            loop ->
                scenarios
                    .runs(new Slice(loop.statement(), Form.EXCEPTION), null, Assumptions.none())
                    .schedule()
                    .attempts());
    runs.loops().stream()
        .map(NodeSpan::nodeOf)
        .flatMap(inner -> nested.around(inner, schedule.attempts()).stream())
        .findFirst()
        .ifPresent(cautions::add);
    return new Findings(
        Confirmation.of(found, runs).plus(new Evidence(List.of(), List.of(), cautions)),
        Optional.of(schedule),
        Optional.empty(),
        Optional.empty(),
        story,
        () ->
            runs.recorded(
                found.leads().stream()
                    .map(Lead::test)
                    .filter(Objects::nonNull)
                    .map(Scenarios::testOf)
                    .toList()),
        runs::retriedFailures,
        runs::operation,
        runs::footprints);
  }

  /** It has the schedule of the growth in its class, with its own arguments. */
  private Findings ownPolicy(Slice slice, Assumptions assumptions, boolean forReviewer) {
    OwnPolicyBounds bounds = new OwnPolicyBounds(slice);
    bounds.offerByNames();
    List<Schedule.Case> schedules = new ArrayList<>();
    List<Schedule.Case> inSight = new ArrayList<>();
    List<Caution> cautions = new ArrayList<>();
    List<RetryRuns> all = new ArrayList<>();
    List<Slice> growth = growthIn(bounds.declaringFiles());
    for (Slice inside : growth) {
      Evidence builtIn = growthBounds(inside, true);
      Policy object = bounds.objectOf(Member.of(inside.site()), scenarios).orElse(null);
      if (object != null && Scenarios.canRun(inside.site())) {
        RetryRuns runs = scenarios.runs(inside, object, assumptions);
        all.add(runs);
        // Only the bounds gain by it, and it takes runs of its own.
        builtIn =
            forReviewer || !runs.isRepeatedInSight() ? Confirmation.of(builtIn, runs) : builtIn;
        (runs.isRepeatedInSight() ? inSight : schedules)
            .add(new Schedule.Case(Member.of(inside.site()).symbol(), runs.schedule()));
        cautions.addAll(
            runs.cautions(
                Stream.concat(builtIn.leads().stream(), bounds.evidence().leads().stream())
                    .anyMatch(lead -> lead.carrier() != Carrier.MAX_DELAY)));
      }
      bounds.offerBuiltIn(builtIn.leads(), Member.of(inside.site()).file());
    }
    bounds.offerAroundUses();
    if (inSight.isEmpty()) {
      bounds
          .object(scenarios)
          .ifPresent(
              object ->
                  scenarios
                      .users(object, assumptions)
                      .forEach(
                          (use, runs) -> {
                            all.add(runs);
                            inSight.add(
                                new Schedule.Case("in " + use.code().symbol(), runs.schedule()));
                          }));
    }
    // Of a class with several formulas, the object's settings may pick one.
    List<Schedule.Case> picked =
        (inSight.isEmpty() ? schedules : inSight)
            .stream()
                .filter(
                    one ->
                        one.schedule().restsOn().stream()
                            .noneMatch(Schedule.Input::isAssumedBranch))
                .toList();
    Schedule schedule =
        picked.isEmpty()
            ? Schedule.unknown("the code that makes this policy's waits is out of sight")
            : picked.size() == 1 ? picked.get(0).schedule() : Schedule.worstOf(picked);
    Evidence evidence = bounds.evidence();
    List<Lead> holding =
        evidence.leads().stream()
            .filter(
                lead ->
                    !(lead.carrier() == Carrier.MAX_DELAY
                            ? schedule.longestWaitMs()
                            : schedule.attempts())
                        .equals(Figure.NO_LIMIT_SEEN))
            .toList();
    return new Findings(
            new Evidence(
                holding,
                evidence.facts(),
                Stream.concat(evidence.cautions().stream(), cautions.stream()).toList()),
            Optional.of(schedule),
            Optional.empty(),
            Optional.empty(),
            () -> new Story(bounds.suggestion(growth), List.of()),
            Optional::empty,
            () ->
                all.stream()
                    .flatMap(runs -> runs.retriedFailures().stream())
                    .distinct()
                    .sorted()
                    .toList(),
            () -> all.stream().map(RetryRuns::operation).reduce(Operation.UNKNOWN, Operation::or),
            () -> all.stream().flatMap(runs -> runs.footprints().stream()).toList())
        .serving(
            () ->
                new Served(
                    true,
                    bounds
                            .object(scenarios)
                            .filter(object -> object.isOnlyUsedInSight(scenarios.tree()))
                            .isEmpty()
                        ? List.of()
                        : all.stream()
                            .filter(RetryRuns::isRepeatedInSight)
                            .flatMap(runs -> runs.repetitionsInSight().stream())
                            .toList()));
  }

  private List<Slice> growthIn(Set<String> paths) {
    return sites.stream()
        .filter(
            site ->
                site.form().family() == Family.GROWTH
                    && site.likelyRetry()
                    && paths.contains(site.path()))
        .flatMap(
            site ->
                SiteNodes.find(workspace, site).stream().map(node -> new Slice(node, site.form())))
        .toList();
  }

  private Findings write(Slice slice) {
    return new Findings(
        Evidence.NONE,
        Optional.empty(),
        Optional.empty(),
        Optional.of(HeaderWrites.of(slice, scenarios)),
        () -> new Story(new Suggestion(null, "a write needs none"), List.of()));
  }

  private Findings read(Slice slice, Assumptions assumptions, boolean forReviewer) {
    AdviceRuns runs = scenarios.advice(slice, assumptions);
    Evidence bounds = Evidence.NONE;
    if (forReviewer) {
      GuardBounds guards = new GuardBounds(slice);
      slice.parts(true).forEach(guards::judge);
      bounds = DelayBounds.of(slice).plus(guards.evidence());
    }
    boolean isUncapped =
        runs.cautions().stream()
            .anyMatch(caution -> caution.kind() == Caution.Kind.ADVICE_UNCAPPED);
    List<Lead> holding =
        bounds.leads().stream()
            .filter(lead -> !isUncapped || lead.carrier() != Carrier.MAX_DELAY)
            .toList();
    Suggestion lifetime =
        runs.advice().use() == Advice.Use.WAIT
            ? new Suggestion(
                Lifetime.IN_CYCLE, "the advice is waited for, and a new response brings its own")
            : new Suggestion(null, "no wait for the advice was found");
    return new Findings(
        new Evidence(holding, bounds.facts(), runs.cautions()),
        Optional.empty(),
        Optional.of(runs.advice()),
        Optional.empty(),
        () -> new Story(lifetime, List.of()),
        Optional::empty,
        List::of,
        () -> Operation.UNKNOWN,
        runs::footprints);
  }

  private Findings reentry(Slice slice, Assumptions assumptions) {
    ReentryFacts facts = new ReentryFacts(slice);
    return facts
        .withoutRuns()
        .map(schedule -> new Findings(facts.evidence(), Optional.of(schedule), facts::story))
        .orElseGet(
            () ->
                confirmed(
                    facts.evidence(), scenarios.runs(slice, null, assumptions), facts::story));
  }

  private Findings loop(Slice slice, Assumptions assumptions) {
    Loop loop = new Loop((Statement) slice.site());
    GuardBounds guards = new GuardBounds(slice);
    slice.parts(false).forEach(guards::judge);
    Evidence evidence = LoopFacts.of(loop).plus(guards.evidence());
    return confirmed(
        evidence,
        scenarios.runs(slice, null, assumptions),
        () -> {
          IdempotencyKeys keys = new IdempotencyKeys(loop);
          CounterStory story =
              guards.counters().stream()
                  .filter(counter -> Member.of(counter).equals(Member.of(loop.statement())))
                  .findFirst()
                  .map(counter -> new CounterStory(new Counter(counter, false)))
                  .orElse(null);
          Evidence told =
              keys.evidence()
                  .plus(
                      new LoopDeadline(loop, code -> scenarios.values(List.of(code), assumptions))
                          .compare(evidence.leads()))
                  .plus(story == null ? Evidence.NONE : story.evidence());
          return new Story(
              story == null
                  ? new Suggestion(Lifetime.IN_CYCLE, "the loop starts afresh with each call")
                  : story.suggestion(),
              told.facts(),
              keys.citations(),
              LoopFacts.attempt(loop),
              false,
              Optional.empty());
        });
  }
}
