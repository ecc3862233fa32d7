package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Advice.Outcome;
import dev.retrycensus.checker.facts.Advice.Use;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Probe;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.machine.Budget;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts each {@link Probe} into a read of Retry-After, and follows it to the wait. */
public final class AdviceRuns {
  /** The most places that repeat a read, and the most that take its value from a field. */
  static final int MOST_PLACES = 8;

  private final Tree tree;
  private final Site site;
  private final Read read;
  private final Assumptions assumptions;
  private Budget budget;

  /** Set once the code around the read has proved too much to follow. */
  private boolean staysNear;

  private final Probing probing;
  private final Map<Probe, Reaction> reactions = new EnumMap<>(Probe.class);
  private final List<Footprint> footprints = new ArrayList<>();
  private final AdviceRelay relay;
  private final Advice advice;

  /**
   * What discovery knows of a read.
   *
   * @param comparesName whether it holds the name against those of all the reply's headers
   * @param use where discovery saw the value go
   * @param isStrategy whether a library asks a procedure how long to wait
   */
  public record Read(
      String name,
      boolean countsMillis,
      boolean comparesName,
      Use use,
      Predicate<Procedure> isStrategy) {}

  public AdviceRuns(Tree tree, Site site, Read read, Assumptions assumptions) {
    this.tree = tree;
    this.site = site;
    this.read = read;
    this.assumptions = assumptions;
    budget = new Budget(site.code(), Budget.STEPS / 3);
    probing = new Probing(read.name(), read.comparesName(), null, null, null, null);
    relay = new AdviceRelay(tree, site, probing, this::paths, reactions);
    advice =
        read.countsMillis()
            ? Advice.unknown(
                Use.UNKNOWN, "the header counts milliseconds, which the model does not define")
            : withinBudget();
  }

  private Advice withinBudget() {
    try {
      return follow();
    } catch (Budget.Spent spent) {
      if (staysNear) {
        return stoppedShort(spent.cutoff);
      }
      staysNear = true;
      reactions.clear();
      footprints.clear();
      budget = new Budget(site.code(), Budget.STEPS);
      return withinBudget();
    }
  }

  public Advice advice() {
    return advice;
  }

  /** Those of the ways to the read. */
  public List<Footprint> footprints() {
    return footprints.isEmpty() ? List.of(Footprint.alone(site)) : footprints;
  }

  public List<Caution> cautions() {
    return AdviceCautions.of(reactions, site.code());
  }

  private Advice follow() {
    List<Repetition> repetitions =
        staysNear || read.isStrategy().test(site.point().procedure())
            ? List.of()
            : Repetitions.of(tree, site, use -> true);
    List<ProbePath> reads = new ArrayList<>();
    repetitions.stream()
        .limit(MOST_PLACES)
        .forEach(repetition -> reads.addAll(paths(site, repetition, probing)));
    boolean isComplete = repetitions.size() <= MOST_PLACES;
    renewBudget();
    // Where the callers lead nowhere, the procedures around the read may still tell.
    for (Optional<Point> inner = Optional.of(site.point());
        inner.isPresent() && reads.stream().noneMatch(path -> path.waits() || path.keeps());
        inner = inner.get().procedure().creation()) {
      Repetition own = Repetitions.unseen(inner.get());
      own.marks().add(site.point());
      if (!repetitions.contains(own)) {
        reads.addAll(paths(site, own, probing));
      }
    }
    reads.stream()
        .collect(
            Collectors.groupingBy(
                path -> path.subject().repetition(), LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (repetition, own) ->
                footprints.add(
                    new Footprint(
                        site,
                        repetition,
                        own.get(0).subject().slice(),
                        own.stream().map(ProbePath::found).toList())));
    reads.stream().filter(ProbePath::waits).forEach(this::direct);
    renewBudget();

    for (ProbePath first :
        reactions.isEmpty()
            ? reads.stream().filter(ProbePath::keeps).toList()
            : List.<ProbePath>of()) {
      isComplete &= relay.follow(first);
    }
    if (!reactions.isEmpty() && !isComplete) {
      return stoppedShort(
          Cutoff.at(site.code(), "the value is used in more than " + MOST_PLACES + " places"));
    }
    return reactions.isEmpty() ? withoutWait(reads) : table(Use.WAIT);
  }

  /** A way that was too much to follow must not starve the shorter ones that are tried next. */
  private void renewBudget() {
    budget = budget.hasOverrun() ? new Budget(site.code(), Budget.STEPS / 3) : budget;
  }

  private Advice stoppedShort(Cutoff cutoff) {
    reactions.clear();
    return Advice.unknown(read.use() == Use.WAIT ? Use.WAIT : Use.UNKNOWN, cutoff.text());
  }

  /** The code may pick a wait by the header, or drop the value and make its own. */
  private Advice withoutWait(List<ProbePath> reads) {
    if (read.use() != Use.NO_WAIT && reads.stream().noneMatch(this::dropsHeader)) {
      String why =
          read.use() == Use.WAIT
              ? "the way from the read to the wait could not be followed"
              : "the value goes to code that is not followed";
      reads.forEach(path -> atTheRead(path, why));
      return reactions.isEmpty() ? Advice.unknown(read.use(), why) : table(read.use());
    }
    boolean isInSight = reads.stream().anyMatch(path -> path.subject().isInSight());
    reads.stream()
        .filter(path -> path.subject().isInSight() == isInSight && !path.reply().waits.isEmpty())
        .forEach(this::direct);
    if (reactions.isEmpty()) {
      return Advice.unknown(Use.NO_WAIT, "the value never becomes a wait");
    }
    boolean picks =
        reactions.values().stream()
                .filter(one -> one.outcome() == Outcome.WAITS)
                .map(one -> Optional.ofNullable(one.mostMs()))
                .distinct()
                .count()
            > 1;
    return table(picks || read.use() != Use.NO_WAIT ? Use.WAIT : Use.NO_WAIT);
  }

  /**
   * Whether the run saw the value parsed or tested, and then go nowhere, and saw the wait that is
   * made instead.
   */
  private boolean dropsHeader(ProbePath path) {
    Reply reply = path.reply();
    return (reply.parsed || path.found().testsSite)
        && !reply.waits.isEmpty()
        && reply.carriers().isEmpty()
        && !path.found().handsSiteOut
        && !reply.result.has(Trait.SITE);
  }

  private Advice table(Use use) {
    List<Advice.Row> rows = new ArrayList<>();
    reactions.forEach(
        (probe, one) ->
            rows.add(
                new Advice.Row(
                    probe, one.outcome(), one.mostMs(), one.parsed() && use != Use.NO_WAIT)));
    return new Advice(
        rows,
        use,
        reactions.values().stream()
            .filter(one -> one.outcome() == Outcome.UNKNOWN)
            .map(Reaction::fault)
            .toList());
  }

  /**
   * Wherever the value goes, an exception that no caller in the tree can catch is known, and so is
   * what is parsed.
   */
  private void atTheRead(ProbePath path, String why) {
    Procedure root = path.subject().repetition().root();
    boolean hasNoCatcher =
        path.subject().isInSight()
            || (root.kind() == Procedure.Kind.METHOD
                && (root.annotation("Override").isPresent()
                    || tree.program().callers(root).match(List::isEmpty, cutoff -> false)));
    for (Probe probe : Probe.values()) {
      Reaction reaction =
          Reaction.of(path, path.run(path.found().plan, probing.sending(probe)), null);
      reactions.merge(
          probe,
          reaction.outcome() == Outcome.THROWS && hasNoCatcher
              ? reaction
              : Reaction.unknown(why).parsedIf(reaction.parsed()),
          Reaction::and);
    }
  }

  private void direct(ProbePath path) {
    List<ProbePath> vetoes = vetoesOf(path);
    List<ProbePath> askers = askersOf(path);
    for (Probe probe : Probe.values()) {
      Reaction reaction = react(path, askers, probing.sending(probe));

      boolean isRefused =
          vetoes.stream()
              .map(
                  veto ->
                      Objects.requireNonNull(
                          veto.subject()
                              .run(veto.found().plan.trying(probing.sending(probe)))
                              .reply))
              .anyMatch(answer -> answer.isRead() && answer.result.content().equals(false));
      reactions.merge(
          probe,
          isRefused ? new Reaction(Outcome.GIVES_UP, null, null, reaction.parsed(), "") : reaction,
          Reaction::and);
    }
  }

  /** Where the tree itself asks a strategy, its code says what becomes of the answer. */
  private List<ProbePath> askersOf(ProbePath path) {
    List<Point> calls =
        path.isOfStrategy() && path.reply().waits.isEmpty()
            ? tree.program()
                .callers(path.subject().repetition().root())
                .match(all -> all.size() > MOST_PLACES ? List.of() : all, cutoff -> List.of())
            : List.of();
    return calls.stream()
        .flatMap(call -> relay.waitsAfter(call, probing.afterAnswer(path.reply().result)))
        .toList();
  }

  private static Reaction react(ProbePath path, List<ProbePath> askers, Probing probe) {
    Reaction own = path.react(probe);
    if (askers.isEmpty()) {
      return own;
    }
    Trace trace = path.run(path.found().plan, probe);
    Value answer = Objects.requireNonNull(trace.reply).result;
    return answer.has(Trait.SITE) && answer.isKnown() && !trace.drew
        ? askers.stream()
            .map(asker -> asker.react(probe.afterAnswer(answer)))
            .reduce(Reaction::and)
            .orElseThrow()
            .parsedIf(own.parsed())
        : own;
  }

  /**
   * A library asks a strategy whether to retry before it asks how long to wait, and that answer may
   * depend on the header too.
   */
  private List<ProbePath> vetoesOf(ProbePath path) {
    Procedure strategy = path.subject().repetition().root();
    List<ProbePath> vetoes = new ArrayList<>();
    for (Procedure sibling :
        path.isOfStrategy()
            ? strategy.owner().methods(Vocabulary::speaksOfRetry)
            : List.<Procedure>of()) {
      if (sibling.resultType().equals("boolean")
          && tree.effects().of(sibling).procedures().contains(site.point().procedure())) {
        Set<Point> marks = new LinkedHashSet<>(path.subject().repetition().marks());
        sibling.body().points().stream()
            .filter(
                point ->
                    point.instruction() instanceof Instruction.Call call
                        && call.callee().targets().stream()
                            .anyMatch(path.subject().repetition()::passes))
            .forEach(marks::add);
        Subject asked =
            new Subject(
                tree,
                site,
                new Repetition(Repetition.Kind.UNSEEN, sibling, null, marks),
                assumptions,
                budget);
        Trace likeliest =
            asked.run(
                Plan.of(Picks.first())
                    .with(Plan.Option.SHORT)
                    .trying(probing.sending(Probe.SECONDS_30)));
        // A refusal that rests on a guess says nothing of the advice.
        if (likeliest.choices.values().stream()
            .noneMatch(choice -> choice.asked().has(Trait.SITE))) {
          vetoes.add(new ProbePath(asked, false, likeliest));
        }
      }
    }
    return vetoes;
  }

  private List<ProbePath> paths(Site start, Repetition repetition, Probing first) {
    boolean isRelayed = first.handedOver() != null;
    return Cases.farOrNear(
        new Subject(tree, start, repetition, assumptions, budget),
        subject ->
            ProbePath.all(
                subject,
                repetition.kind() == Repetition.Kind.UNSEEN
                    && read.isStrategy().test(repetition.root()),
                isRelayed
                    ? List.of(first)
                    : List.of(
                        probing.sending(Probe.SECONDS_30),
                        first.with("1"),
                        probing.sending(Probe.DATE_FUTURE)),
                isRelayed ? List.of() : Stream.of(Probe.values()).map(probing::sending).toList()));
  }
}
