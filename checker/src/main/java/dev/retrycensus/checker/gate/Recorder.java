package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.NoVerdictException;
import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.registry.Bound;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.Reviewed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Internal: notes what a site does today, for its entry's {@code reviewed}. */
public record Recorder(Survey survey) {
  /** Raise it whenever a change of the analysis gives unchanged code another digest. */
  public static final int ANALYSIS = 4;

  /** The figure of a look-alike that says whether its value reaches a wait. */
  static final String WAITS = "waits";

  private static final int DIGEST_LENGTH = 16;

  public Entry recorded(Entry entry, Site site) {
    return entry.toBuilder()
        .reviewed(of(entry, site).covering(survey.retries().coveredBy(entry, site)))
        .build();
  }

  /**
   * As {@link #recorded}, but a part's entry stands for no retry that it did not stand for before.
   */
  public Entry refreshed(Entry entry, Site site) {
    List<String> ids =
        survey.retries().stillCovered(entry, site).stream()
            .map(retry -> retry.id().toString())
            .toList();
    return entry.toBuilder().reviewed(of(entry, site).covering(ids)).build();
  }

  /** The entry of a part, if it can stand for more of its retries among these. */
  public Optional<Entry> widened(Entry entry, Site site, Predicate<Site> among) {
    Reviewed before = entry.reviewed();
    List<String> able = survey.retries().coveredBy(entry, site);
    List<String> more =
        survey.retries().partOf(site).stream()
            .filter(among)
            .map(retry -> retry.id().toString())
            .filter(able::contains)
            .toList();
    return before == null || before.covers().containsAll(more)
        ? Optional.empty()
        : Optional.of(
            entry.toBuilder()
                .reviewed(
                    before.covering(
                        Stream.concat(before.covers().stream(), more.stream()).distinct().toList()))
                .build());
  }

  /** Whether this release wrote the registry, and each record in it. */
  public static boolean isCurrent(Registry registry) {
    return registry.version() == Registry.VERSION
        && analyses(registry).allMatch(analysis -> analysis == ANALYSIS);
  }

  /**
   * Another analysis gives other figures and digests, so its records would hold the code to
   * nothing.
   */
  public static Registry requireCurrent(Registry registry, Invocation commands) {
    requireNoNewer(registry);
    if (!isCurrent(registry)) {
      throw new NoVerdictException(
          "an earlier release wrote the registry; on a commit that passed with that release, run `"
              + commands.onTree("upgrade")
              + "`");
    }
    return registry;
  }

  public static void requireNoNewer(Registry registry) {
    if (analyses(registry).anyMatch(analysis -> analysis > ANALYSIS)) {
      throw new NoVerdictException(
          "a newer release wrote a record in the registry; upgrade retry-census");
    }
  }

  /** An entry with faults fails a check anyway, and cannot be recorded anew. */
  private static IntStream analyses(Registry registry) {
    return registry.entries().stream()
        .filter(stored -> stored.problems().isEmpty() && stored.id().isPresent())
        .flatMap(stored -> stored.entry().map(Entry::reviewed).stream())
        .mapToInt(Reviewed::analysis);
  }

  private Reviewed of(Entry entry, Site site) {
    survey.workspace().makeRoom();
    if (entry.kind() == Kind.NOT_A_RETRY) {
      return brief(
          Map.of(WAITS, String.valueOf(survey.analysis().forms().reachesWait(Constructs.of(site)))),
          site,
          site.family() == Family.RETRY_LOOP || site.form().equals(Form.UNREAD.label())
              ? form(site)
              : null);
    }
    List<String> retried = survey.retried(site);
    Behaviour behaviour = survey.behaviour(site);
    if (entry.kind() == Kind.BACKLOG) {
      Map<String, String> figures = RecordedFigures.figures(behaviour);
      boolean isHeld = site.likelyRetry() || !figures.isEmpty();
      return new Reviewed(
          ANALYSIS,
          figures,
          RecordedFigures.cautions(behaviour),
          RecordedFigures.advice(behaviour),
          retried,
          List.of(),
          isHeld ? RecordedUses.ofBacklog(slice(site)) : List.of(),
          List.of(),
          siteForm(site),
          isHeld ? form(site) : null,
          null,
          Map.of());
    }
    SliceForm slice = slice(site);
    Map<String, String> parts = new TreeMap<>();
    slice.parts().forEach(part -> parts.put(part.ref(), part.digest()));
    List<CandidateBound> candidates = survey.candidates(site);
    List<String> holding =
        entry.bounds().stream()
            .filter(bound -> bound.when() == null && isShown(bound.carrier(), candidates))
            .map(bound -> bound.carrier().label())
            .distinct()
            .toList();
    return new Reviewed(
        ANALYSIS,
        RecordedFigures.figures(behaviour),
        RecordedFigures.cautions(behaviour),
        RecordedFigures.advice(behaviour),
        retried,
        holding,
        List.copyOf(slice.uses()),
        List.of(),
        siteForm(site),
        form(site),
        runs(site).orElse(null),
        parts);
  }

  /** Why a bound of the entry no longer holds, if one does not. */
  public Optional<String> brokenBound(Entry entry, @Nullable Reviewed before, Site site) {
    Schedule schedule = survey.behaviour(site).schedule().orElse(Schedule.unknown(""));
    for (Bound bound : entry.bounds()) {
      Carrier carrier = bound.carrier();
      Figure figure =
          switch (carrier) {
            case MAX_DELAY -> schedule.longestWaitMs();
            case MAX_ATTEMPTS -> schedule.attempts();
            case MAX_WINDOW -> schedule.totalWaitMs();
            case TERMINAL_STATE, CALLER -> Figure.UNKNOWN;
          };
      if (bound.when() == null && figure.equals(Figure.NO_LIMIT_SEEN)) {
        return Optional.of(
            "its " + carrier.label() + " bound no longer holds: a run meets no such limit");
      }
      if (bound.when() == null
          && before != null
          && before.holding().contains(carrier.label())
          && !isShown(carrier, survey.candidates(site))) {
        return Optional.of(
            "its "
                + carrier.label()
                + " bound no longer holds: the code showed one at the review, and shows none now");
      }
    }
    if (before != null
        && !entry.bounds().isEmpty()
        && before.uses().stream().anyMatch(BoundWords::appliesPolicy)
        && slice(site).uses().stream()
            .allMatch(use -> before.uses().contains(use) && !BoundWords.appliesPolicy(use))) {
      return Optional.of("its bounds no longer hold: nothing is seen to apply the policy");
    }
    return Optional.empty();
  }

  /** {@code retried} are the exceptions that its operation is free to throw less often. */
  List<String> changedUses(Reviewed before, Site site, List<String> retried) {
    return RecordedUses.changes(
        before.uses(),
        slice(site),
        fact -> retried.stream().anyMatch(type -> fact.startsWith(SliceForm.throwing(type))),
        survey.workspace());
  }

  /** True also where the record has no slice. */
  public boolean hasSameSlice(Reviewed before, Site site) {
    return before.form() == null || before.form().equals(form(site));
  }

  /**
   * Whether each line of the slice is as it was recorded, but for those in these members and files.
   */
  public boolean differsOnlyIn(Reviewed before, Site site, Set<String> refs) {
    Map<String, String> now = new HashMap<>();
    slice(site).parts().forEach(part -> now.put(part.ref(), part.digest()));
    return Stream.concat(now.keySet().stream(), before.slice().keySet().stream())
        .allMatch(
            ref ->
                refs.contains(ref)
                    || ChangedLines.marks(now.getOrDefault(ref, ""))
                        .equals(ChangedLines.marks(before.slice().getOrDefault(ref, ""))));
  }

  SliceForm slice(Site site) {
    return survey.analysis().forms().ofSlice(Constructs.of(site));
  }

  String form(Site site) {
    return slice(site).digest().substring(0, DIGEST_LENGTH);
  }

  String siteForm(Site site) {
    return Digest.of(
            site.form()
                + survey.analysis().forms().ofSite(Constructs.of(site)).orElse(site.id().hash()))
        .substring(0, DIGEST_LENGTH);
  }

  /** It also covers where the settings come from, and which limits the code shows. */
  Optional<String> runs(Site site) {
    return survey
        .analysis()
        .runs(Constructs.of(site))
        .map(
            runs -> {
              Set<String> limits =
                  survey.candidates(site).stream()
                      .filter(candidate -> candidate.when() == null)
                      .map(candidate -> candidate.carrier().label())
                      .collect(Collectors.toCollection(TreeSet::new));
              return Digest.of(site.family() + runs + slice(site).inputs() + limits)
                  .substring(0, DIGEST_LENGTH);
            });
  }

  private Reviewed brief(Map<String, String> figures, Site site, @Nullable String form) {
    return new Reviewed(
        ANALYSIS,
        figures,
        List.of(),
        Map.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        siteForm(site),
        form,
        null,
        Map.of());
  }

  private static boolean isShown(Carrier carrier, List<CandidateBound> candidates) {
    return candidates.stream()
        .anyMatch(candidate -> candidate.carrier() == carrier && candidate.when() == null);
  }
}
