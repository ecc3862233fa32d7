package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.attempt.AttemptCode;
import dev.retrycensus.checker.attempt.DeadRetries;
import dev.retrycensus.checker.attempt.Replays;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Nesting;
import dev.retrycensus.checker.facts.Timeouts;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.scenario.Applications;
import dev.retrycensus.checker.scenario.Footprint;
import dev.retrycensus.checker.scenario.OuterRetries;
import dev.retrycensus.checker.scenario.Repeated;
import dev.retrycensus.checker.scenario.Repetition;
import dev.retrycensus.checker.scenario.TimeoutSearch;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.registry.Carrier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds which retries run inside which, and their timeouts. Not for several threads at once. */
final class Nestings implements OuterRetries.Outer<Construct> {

  private final List<Construct> sites;
  private final Scenarios scenarios;
  private final RetryEnds ends;
  private final Answers answers;

  /**
   * The retries by the places of their loops, methods and calls, and by the members that start
   * them.
   */
  private record Index(
      Map<String, List<Construct>> byPlace, Map<String, List<Construct>> byMember) {}

  Nestings(List<Construct> sites, Scenarios scenarios, RetryEnds ends, Answers answers) {

    this.sites = sites;
    this.scenarios = scenarios;
    this.ends = ends;
    this.answers = answers;
  }

  Nesting of(Construct site, Findings found) {
    RetryEnds.Ends own = ends.of(site);
    OuterRetries<Construct> search = new OuterRetries<>(scenarios.tree(), this);
    own.calls().forEach(search::fromCall);
    Repetition repetition = own.repetition();
    if (repetition != null && repetition.loop() != null) {
      search.fromLoop(repetition.loop(), repetition.root());
    } else if (repetition != null || own.method() != null) {
      search.fromMethod(
          repetition != null ? repetition.root() : Objects.requireNonNull(own.method()));
    }
    Repeated repeated =
        site.form() == Form.CLIENT ? new Repeated(List.of(), List.of(), true) : own.repeated();
    Optional<Set<Procedure>> reach = repeated.reach(scenarios.tree());
    // A decorator calls the interface that it implements, among many others.
    boolean mayRunItself = !own.calls().isEmpty() && reach.isPresent();
    List<Footprint> runs = found.footprints().get();
    List<String> retriesOn = found.operation().get().retriesOn();
    AttemptCode code =
        new AttemptCode(
            repeated,
            repetition == null ? repeated.code() : Repeated.roundOf(repetition),
            scenarios.tree());
    return new Nesting(
        search.takers().stream()
            .filter(taker -> !taker.retry().equals(site) || mayRunItself)
            .map(taker -> new Nesting.Around(taker.retry(), taker.way()))
            .toList(),
        reach
            .filter(any -> own.calls().stream().noneMatch(this::isComposedAt))
            .map(this::startedIn)
            .orElse(null),
        runs.stream().flatMap(one -> one.endings().stream()).collect(Collectors.toSet()),
        runs.stream()
            .flatMap(one -> one.caught().stream())
            .map(Type::lineage)
            .collect(Collectors.toSet()),
        limitsOf(
            TimeoutSearch.in(
                repeated,
                search.exits(),
                point -> retriesAt(point).anyMatch(other -> !other.equals(site)),
                scenarios.tree(),
                own.path()),
            !repeated.streams().isEmpty(),
            found),
        cautionsOf(site, own, code, found),
        Replays.harmless(code, retriesOn == null ? List.of() : retriesOn));
  }

  private List<Caution> cautionsOf(
      Construct site, RetryEnds.Ends own, AttemptCode code, Findings found) {
    Procedure method = own.method();
    List<Caution> cautions = new ArrayList<>();
    if (found.schedule().filter(one -> one.attempts().equals(Figure.of(1))).isPresent()) {
      return cautions;
    }
    if (method != null && site.form().isCatalogued()) {
      method.annotations().stream()
          .filter(one -> Names.speaksOfRetry(one.name()))
          .limit(1)
          .forEach(
              one ->
                  DeadRetries.ofAnnotated(method, one.span(), scenarios.tree().program())
                      .ifPresent(cautions::add));
    }
    List<String> retriesOn = found.operation().get().retriesOn();
    if (cautions.isEmpty() && retriesOn != null) {
      DeadRetries.in(code, retriesOn)
          .or(() -> Replays.in(code, retriesOn))
          .ifPresent(cautions::add);
    }
    return cautions;
  }

  /** The retries that a call starts, or is the innermost loop's work for. */
  private Stream<Construct> retriesAt(Point point) {
    return Stream.of(
            ofCall(point),
            at("method", point.procedure().span()),
            Stream.ofNullable(point.block().loop()).flatMap(loop -> ofLoop(loop).stream()).toList())
        .flatMap(List::stream);
  }

  private Set<Construct> startedIn(Set<Procedure> procedures) {
    return procedures.stream()
        .flatMap(one -> index().byMember().getOrDefault(memberOf(one.span()), List.of()).stream())
        .collect(Collectors.toSet());
  }

  /** What the code sets stands in for what a library leaves open. */
  private static Nesting.Limits limitsOf(
      TimeoutSearch.Found inCode, boolean isStream, Findings found) {
    Timeouts library = found.timeouts();
    boolean limitsAttempt = library.attemptMs() instanceof Figure.Known;
    boolean isOpen =
        !inCode.isComplete() || (library.attemptMs().isUnknown() && inCode.attemptMs().isEmpty());
    boolean isTimedWhole = limitsAttempt || (isStream && !inCode.attemptMs().isEmpty());
    List<Figure> ofAll = new ArrayList<>(inCode.deadlineMs());
    Figure window = Figure.NO_LIMIT_SEEN;
    if (library.deadlineMs() instanceof Figure.Known && library.cutsAttempt()) {
      ofAll.add(library.deadlineMs());
    } else if (library.deadlineMs() instanceof Figure.Known || ofAll.isEmpty()) {
      window = library.deadlineMs();
    }
    if (window.equals(Figure.NO_LIMIT_SEEN)
        && !library.cutsAttempt()
        && found.evidence().leads().stream()
            .anyMatch(lead -> lead.carrier() == Carrier.MAX_WINDOW)) {
      window = Figure.UNKNOWN;
    }
    return new Nesting.Limits(
        limitsAttempt ? List.of(library.attemptMs()) : inCode.attemptMs(),
        ofAll,
        isTimedWhole ? Boolean.TRUE : isOpen ? null : Boolean.valueOf(inCode.coversAttempt()),
        window);
  }

  /** In words, the further retries that a call of the site runs its operation under. */
  List<String> othersAt(Point call, Construct site) {
    long others =
        Applications.ofSameOperation(call).stream()
            .flatMap(same -> ofCall(same).stream())
            .filter(other -> !other.equals(site))
            .distinct()
            .count();
    return Stream.of(
            others == 0
                ? ""
                : "runs the operation under "
                    + (others == 1 ? "another retry" : others + " other retries")
                    + " too",
            Applications.takesPolicyTwice(call) ? "runs the operation under the policy twice" : "")
        .filter(fact -> !fact.isEmpty())
        .toList();
  }

  /** A library may put one policy around another, which leaves no trace in the code. */
  private boolean isComposedAt(Point call) {
    return ofCall(call).stream().distinct().filter(Construct::isPolicyInCode).count() > 1
        || Applications.takesPolicyTwice(call);
  }

  /** Whether the retries around the site can be looked for. */
  boolean isLayer(Construct site) {
    RetryEnds.Ends own = ends.of(site);
    return !own.calls().isEmpty() || own.repetition() != null || own.method() != null;
  }

  @Override
  public List<Construct> ofLoop(Loop loop) {
    return at("loop", loop.span());
  }

  @Override
  public List<Construct> ofMethod(Point call) {
    List<Construct> annotated = at("method", call.procedure().span());
    // A recursion repeats only its attempt, and not what it does after a failure.
    return !annotated.isEmpty()
        ? annotated
        : at("recursion", call.procedure().span()).stream()
            .filter(
                retry ->
                    ends.of(retry).repeated().code().contains(call)
                        && call.block().handlers().stream().anyMatch(Block.Handler::takesFailures))
            .toList();
  }

  @Override
  public List<Construct> ofCall(Point call) {
    return at("call", call.span());
  }

  private List<Construct> at(String kind, Span code) {
    return index().byPlace().getOrDefault(placeOf(kind, code), List.of());
  }

  private Index index() {
    return answers.to(
        Index.class,
        () -> {
          Index index = new Index(new HashMap<>(), new HashMap<>());
          for (Construct site : sites) {
            Starts starts = startsOf(site);
            starts.places().forEach(place -> add(index.byPlace(), place, site));
            starts.members().forEach(member -> add(index.byMember(), member, site));
          }
          return index;
        });
  }

  private static void add(Map<String, List<Construct>> index, String key, Construct site) {
    index.computeIfAbsent(key, any -> new ArrayList<>()).add(site);
  }

  /** A site's keys in the index. */
  record Starts(List<String> places, List<String> members) {}

  Starts startsOf(Construct site) {
    return answers.to(Starts.class, site, () -> findStarts(site));
  }

  private Starts findStarts(Construct site) {
    Starts starts = new Starts(new ArrayList<>(), new ArrayList<>());
    BiConsumer<String, Span> add =
        (kind, code) -> {
          starts.places().add(placeOf(kind, code));
          starts.members().add(memberOf(code));
        };
    RetryEnds.Ends own = ends.of(site);
    Repetition repetition = own.repetition();
    own.calls()
        .forEach(call -> add.accept(site.form() == Form.CLIENT ? "client" : "call", call.span()));
    if (repetition != null) {
      add.accept(
          repetition.loop() == null ? "recursion" : "loop",
          repetition.loop() == null ? repetition.root().span() : repetition.loop().span());
    }
    Stream.ofNullable(own.method()).forEach(method -> add.accept("method", method.span()));
    return starts;
  }

  private static String placeOf(String kind, Span code) {
    return kind + Syntax.extentOf(NodeSpan.nodeOf(code));
  }

  private static String memberOf(Span code) {
    return code.path() + Member.of(NodeSpan.nodeOf(code)).begin();
  }
}
