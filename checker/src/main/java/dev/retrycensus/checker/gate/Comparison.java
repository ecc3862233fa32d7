package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Constructs;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Reviewed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Internal: how a site stands to what was recorded at its review.
 *
 * @param facts for a change, each figure before and after
 * @param path with {@code line}, the place of a change
 */
public record Comparison(Result result, List<String> facts, String path, int line) {
  public enum Result {
    /** The same in normal form, or as far as the entry's kind asks. */
    SAME,
    /** The code differs, and complete runs show that it does the same. */
    EQUIVALENT,

    CHANGED
  }

  /** The same for an entry that has no record. */
  public static Comparison of(Entry entry, Site site, Survey survey) {
    Reviewed before = entry.reviewed();
    Recorder now = new Recorder(survey);
    if (before == null) {
      return at(site, Result.SAME, List.of());
    }

    return switch (entry.kind()) {
      case NOT_A_RETRY -> ofLookAlike(before, site, survey);
      case BACKLOG -> ofBacklog(before, site, now);
      case RETRY_GROWTH, RETRY_AFTER, RETRY_LOOP, ACCEPTED_RISK ->
          ofRetry(entry, before, site, now);
    };
  }

  public boolean passes() {
    return result != Result.CHANGED;
  }

  public String message() {
    return String.join("; ", facts);
  }

  private static Comparison ofLookAlike(Reviewed before, Site site, Survey survey) {
    // A loop's id covers only its header, and its body is what makes it a retry.
    if (!new Recorder(survey).hasSameSlice(before, site)) {
      return at(
          site,
          Result.CHANGED,
          List.of("it was reviewed as no retry, and what decides on another round has changed"));
    }
    boolean starts =
        !"true".equals(before.figures().get(Recorder.WAITS))
            && survey.analysis().forms().reachesWait(Constructs.of(site));
    return at(
        site,
        starts ? Result.CHANGED : Result.SAME,
        starts
            ? List.of("it was reviewed as no retry, and its value now reaches a wait")
            : List.of());
  }

  private static Comparison ofBacklog(Reviewed before, Site site, Recorder now) {
    if (before.form() == null) {
      return at(site, Result.SAME, List.of());
    }
    List<String> retried = now.survey().retried(site);
    Behaviour behaviour = now.survey().behaviour(site);
    List<String> worse = new ArrayList<>(RecordedFigures.worsened(before, behaviour));
    if (!RecordedFigures.isNarrower(retried, before.retried())) {
      worse.addAll(RecordedFigures.otherFailures(before, retried));
    }
    worse.addAll(
        now.changedUses(
            before,
            site,
            Objects.requireNonNullElse(behaviour.operation().retriesOn(), List.of())));
    boolean isKnown =
        behaviour
            .schedule()
            .filter(
                schedule ->
                    !schedule.attempts().isUnknown() && !schedule.longestWaitMs().isUnknown())
            .isPresent();
    if (worse.isEmpty() && !isKnown && !now.hasSameSlice(before, site)) {
      worse.add(
          "code that decides on this retry changed, and too few of its figures are known to show that it is no worse");
    }
    return at(site, worse.isEmpty() ? Result.SAME : Result.CHANGED, worse);
  }

  private static Comparison ofRetry(Entry entry, Reviewed before, Site site, Recorder now) {
    SliceForm slice = now.slice(site);
    List<String> retried = now.survey().retried(site);
    List<String> facts =
        new ArrayList<>(RecordedFigures.differences(before, now.survey().behaviour(site)));
    facts.addAll(RecordedFigures.otherFailures(before, retried));
    facts.addAll(now.changedUses(before, site, List.of()));
    if (facts.isEmpty() && now.form(site).equals(before.form())) {
      return at(site, Result.SAME, List.of());
    }
    if (facts.isEmpty()
        && before.runs() != null
        && now.runs(site).equals(Optional.of(before.runs()))
        && now.brokenBound(entry, before, site).isEmpty()) {
      return at(site, Result.EQUIVALENT, List.of());
    }
    if (facts.isEmpty()) {
      facts.add(
          before.figures().size() + before.advice().size() < 5
              ? "code that decides on this retry changed, and too few of its figures are known to show that it does the same"
              : "code that decides on this retry changed; its figures are the same, but it may act otherwise on some path or with other settings");
    }
    return ChangedLines.first(before.slice(), slice)
        .map(place -> new Comparison(Result.CHANGED, facts, place.path(), place.line()))
        .orElse(at(site, Result.CHANGED, facts));
  }

  private static Comparison at(Site site, Result result, List<String> facts) {
    return new Comparison(result, facts, site.path(), site.line());
  }
}
