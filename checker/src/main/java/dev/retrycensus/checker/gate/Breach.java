package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.registry.Entry;
import dev.retrycensus.registry.Kind;
import dev.retrycensus.registry.RetryLimits;
import dev.retrycensus.registry.Waiver;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Internal: one limit that a site exceeds, or may exceed since its figure is unknown.
 *
 * @param limit as the registry names it
 * @param figure as a waiver records it; null for jitter that is absent, and for a caution
 */
public record Breach(String limit, @Nullable String figure, String fact) {
  private static final int MOST_SETTINGS = 4;

  /** As {@link #of(Behaviour, RetryLimits)}, with the values that the entry supplies. */
  public static List<Breach> of(
      Site site, @Nullable Entry entry, RetryLimits limits, Survey survey) {
    List<Breach> plain = of(survey.behaviour(site), limits);
    if (entry == null || entry.assumes().isEmpty() || plain.stream().noneMatch(Breach::isUnknown)) {
      return plain;
    }
    List<Breach> assumed = of(AssumedValues.of(entry.assumes(), site, survey).behaviour(), limits);
    return plain.stream()
        .flatMap(
            one ->
                one.isUnknown()
                    ? assumed.stream().filter(other -> other.limit.equals(one.limit))
                    : Stream.of(one))
        .toList();
  }

  /** A use of Retry-After has no schedule, so only its cautions count. */
  public static List<Breach> of(Behaviour behaviour, RetryLimits limits) {
    List<Breach> all = new ArrayList<>();
    behaviour
        .schedule()
        .ifPresent(
            schedule -> {
              limits
                  .most()
                  .forEach(
                      (measure, most) ->
                          ofFigure(schedule, behaviour.layering(), measure, most)
                              .ifPresent(all::add));
              if (limits.jitter() && !Boolean.TRUE.equals(schedule.jitter())) {
                all.add(
                    schedule.jitter() == null
                        ? new Breach(
                            RetryLimits.JITTER,
                            Waiver.UNKNOWN,
                            "the limits ask for jitter, and it is unknown whether there is any")
                        : new Breach(
                            RetryLimits.JITTER,
                            null,
                            "the limits ask for jitter, and there is none"));
              }
            });
    for (String kind : new LinkedHashSet<>(limits.cautions())) {
      behaviour.cautions().stream()
          .filter(caution -> caution.kind().label().equals(kind))
          .findFirst()
          .ifPresent(
              caution ->
                  all.add(
                      new Breach(
                          kind,
                          null,
                          "the limits allow no caution " + kind + ": " + caution.text())));
    }
    return all;
  }

  /**
   * Those that the entry does not excuse. An unknown figure counts against a classified retry,
   * whose reviewer vouches for the limits, and not against the backlog or a site with no entry.
   */
  public static List<Breach> unwaived(
      Site site, @Nullable Entry entry, RetryLimits limits, Survey survey) {
    if (entry == null || entry.kind() == Kind.BACKLOG) {
      return of(survey.behaviour(site), limits).stream()
          .filter(breach -> !breach.isUnknown())
          .toList();
    }
    return entry.kind().isRetry()
        ? of(site, entry, limits, survey).stream()
            .filter(breach -> !breach.isWaivedIn(entry))
            .toList()
        : List.of();
  }

  public boolean isUnknown() {
    return Waiver.UNKNOWN.equals(figure);
  }

  public Waiver waived(String reason) {
    return new Waiver(limit, figure, reason);
  }

  /** A waiver lapses when the figure gets worse, and when an unknown one turns out to be over. */
  public boolean isWaivedIn(Entry entry) {
    return waiverIn(entry).filter(waiver -> covers(waiver.figure())).isPresent();
  }

  /** The fact, and what became of a waiver. */
  public String message(Entry entry) {
    return fact
        + waiverIn(entry)
            .map(
                waiver ->
                    "; its waiver has lapsed, since it was for "
                        + RecordedFigures.words(limit, waiver.figure()))
            .orElse("");
  }

  public Optional<Waiver> waiverIn(Entry entry) {
    return entry.waivers().stream().filter(waiver -> waiver.limit().equals(limit)).findFirst();
  }

  private boolean covers(@Nullable String waived) {
    if (Objects.equals(waived, figure)
        || Waiver.NO_LIMIT_SEEN.equals(waived)
        || (waived == null && limit.equals(RetryLimits.JITTER))) {
      return true;
    }
    return waived != null
        && figure != null
        && RecordedFigures.isNumber(waived)
        && RecordedFigures.isNumber(figure)
        && Double.parseDouble(figure) <= Double.parseDouble(waived);
  }

  private static Figure figure(Schedule schedule, Layering layering, RetryLimits.Measure measure) {
    return switch (measure) {
      case LONGEST_WAIT -> schedule.longestWaitMs();
      case ATTEMPTS -> schedule.attempts();
      case TOTAL_WAIT -> schedule.totalWaitMs();
      case CALLS -> layering.calls();
      case ELAPSED -> layering.elapsedMs();
    };
  }

  private static @Nullable Double atLeast(
      Schedule schedule, Layering layering, RetryLimits.Measure measure) {
    return switch (measure) {
      case LONGEST_WAIT -> schedule.atLeast().get(Schedule.Key.LONGEST_WAIT);
      case ATTEMPTS -> schedule.atLeast().get(Schedule.Key.ATTEMPTS);
      case TOTAL_WAIT -> schedule.atLeast().get(Schedule.Key.TOTAL_WAIT);
      case CALLS -> layering.atLeast().get(Layering.CALLS);
      case ELAPSED -> layering.atLeast().get(Layering.ELAPSED);
    };
  }

  private static Optional<Breach> ofFigure(
      Schedule all, Layering layering, RetryLimits.Measure measure, long most) {
    // A case that is over the limit stays so, though another is unknown.
    Schedule schedule =
        all.cases().stream()
            .map(Schedule.Case::schedule)
            .max(Comparator.comparing(one -> figure(one, layering, measure)))
            .filter(
                worst -> figure(worst, layering, measure).compareTo(Figure.of((double) most)) > 0)
            .orElse(all);
    Figure figure = figure(schedule, layering, measure);
    Double sure = atLeast(all, layering, measure);
    boolean isLowerEnd = figure.isUnknown() && sure != null && sure > most;
    if (sure != null && isLowerEnd) {
      figure = Figure.of(sure);
    }
    if (figure instanceof Figure.Known known && known.value() <= most) {
      return Optional.empty();
    }
    String key = measure.key();
    String spelled = figure.isUnknown() ? Waiver.UNKNOWN : figure.plain();
    String fact =
        key
            + (isLowerEnd ? ": at least " : ": ")
            + RecordedFigures.words(key, spelled)
            + ", and the limit is "
            + RecordedFigures.words(key, Long.toString(most));
    return Optional.of(
        new Breach(
            key,
            spelled,
            fact
                + (figure.isUnknown()
                    ? schedule.lacks().stream().findFirst().map(lack -> "; " + lack).orElse("")
                    : settings(schedule, measure))));
  }

  /** Counts come first for the attempts, and times for the waits. */
  private static String settings(Schedule schedule, RetryLimits.Measure measure) {
    boolean isCount = measure.isCount();
    List<Schedule.Input> inputs =
        schedule.restsOn().stream()
            .sorted(
                Comparator.comparing(
                    input ->
                        isCount
                            == (Names.timing(input.text().replaceFirst(" .*", "")) != Timing.NONE)))
            .toList();
    String named =
        inputs.stream()
            .limit(MOST_SETTINGS)
            .map(Schedule.Input::withPlace)
            .collect(Collectors.joining(", "));
    return inputs.isEmpty()
        ? ""
        : "; it rests on "
            + named
            + (inputs.size() > MOST_SETTINGS
                ? " and " + (inputs.size() - MOST_SETTINGS) + " more"
                : "");
  }
}
