package dev.retrycensus.checker.explain;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Behaviour;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.registry.Labelled;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Internal: how much harm a retry can do while its attempts keep failing. It is the one order that
 * {@code list}, {@code review} and the report share, and it rests only on what the runs showed.
 */
public final class Risk {
  /** By level, and within one by the calls, the time and the cautions. */
  public static final Comparator<Risk> WORST_FIRST =
      Comparator.comparing(Risk::level)
          .thenComparing(risk -> risk.calls, Comparator.reverseOrder())
          .thenComparing(risk -> risk.time, Comparator.reverseOrder())
          .thenComparing(risk -> -risk.does.cautions().size())
          // Of two that never end, the one with the shorter wait makes more calls.
          .thenComparing(risk -> risk.schedule.longestWaitMs().isUnknown())
          .thenComparing(risk -> risk.schedule.longestWaitMs());

  private static final Figure MANY_CALLS = Figure.of(20);
  private static final Figure LONG_TIME = Figure.of(60_000);

  /** Worst first. */
  public enum Level implements Labelled {
    /** No limit on attempts, and neither a wait nor the attempt itself paces them. */
    BUSY("Busy loop"),
    /** Waits that grow with no limit. */
    UNCAPPED("Uncapped wait"),
    /** No limit on attempts. */
    ENDLESS("Endless"),
    MANY_CALLS("Many calls"),
    /** It can take a minute or more. */
    SLOW("Slow"),
    /** Modest or unknown figures, and a caution. */
    CAUTION("Caution"),
    MODEST("Modest"),
    /** A client as its makers set it up, which a limit or a deadline ends. */
    CLIENT_DEFAULT("Client default"),
    /** The runs showed nothing to rank it by. */
    UNRANKED("Not ranked");

    private final String title;

    Level(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }
  }

  private final Behaviour does;
  private final Schedule schedule;
  private final Figure calls;
  private final Figure time;
  private final Level level;

  private Risk(Site site, Behaviour does) {
    this.does = does;
    schedule = does.schedule().orElseGet(() -> Schedule.unknown(""));
    Layering layering = does.layering();
    calls = largest(schedule.attempts(), layering.orAtLeast(layering.calls(), Layering.CALLS));
    // An attempt with no timeout may take for ever, but so may any call: that says nothing.
    Figure elapsed = layering.orAtLeast(layering.elapsedMs(), Layering.ELAPSED);
    time =
        largest(
            schedule.longestWaitMs(),
            schedule.totalWaitMs(),
            elapsed instanceof Figure.Known ? elapsed : Figure.UNKNOWN);
    level = levelOf(site);
  }

  public static Risk of(Site site, Behaviour does) {
    return new Risk(site, does);
  }

  /** Whether the tree sets none of the client's retry options. */
  public static boolean isClientAtItsDefaults(Site site) {
    return site.form().equals(Form.CLIENT.label()) && !site.likelyRetry();
  }

  public Level level() {
    return level;
  }

  /** One plain sentence on what puts it at its level. */
  public String why() {
    return switch (level) {
      case BUSY -> "It tries again at once, and no limit on attempts was seen.";
      case UNCAPPED ->
          "Its waits grow"
              + (schedule.firstWaitMs() instanceof Figure.Known first && first.value() > 0
                  ? " from " + time(first)
                  : "")
              + " with no cap seen, so the next attempt can be hours away.";
      case ENDLESS -> "It keeps trying" + pace() + ", and no limit on attempts was seen.";
      case MANY_CALLS -> manyCalls();
      case SLOW -> slow();
      case CAUTION -> "Take care: " + does.cautions().get(0).fact();
      case MODEST, CLIENT_DEFAULT -> modest();
      case UNRANKED -> "Its attempts could not be worked out.";
    };
  }

  /** Empty if nothing calls for one. */
  public Optional<String> repair() {
    return Optional.ofNullable(
        switch (level) {
          case BUSY -> "Limit the attempts, and wait between them.";
          case UNCAPPED -> "Cap the wait, and limit the attempts.";
          case ENDLESS ->
              "Limit the attempts or set a deadline"
                  + (Boolean.FALSE.equals(schedule.jitter())
                      ? "; if it must go on, back off and add jitter."
                      : ", unless it must go on.");
          case MANY_CALLS ->
              multiplies()
                  ? "Retry in one layer only, or put one deadline around them all."
                  : "Make fewer attempts, with waits that grow.";
          case SLOW -> "Set a deadline for all attempts, or lower the waits and timeouts.";
          case CAUTION -> does.cautions().get(0).repair();
          case MODEST, CLIENT_DEFAULT, UNRANKED -> null;
        });
  }

  private Level levelOf(Site site) {
    boolean hasDeadline = does.layering().timeouts().deadlineMs() instanceof Figure.Known;
    boolean endless = schedule.attempts().equals(Figure.NO_LIMIT_SEEN) && !hasDeadline;
    if (endless && does.cautions().stream().anyMatch(one -> one.kind() == Caution.Kind.BUSY)) {
      return Level.BUSY;
    }
    if (schedule.longestWaitMs().equals(Figure.NO_LIMIT_SEEN) && !hasDeadline) {
      return Level.UNCAPPED;
    }
    if (endless) {
      return Level.ENDLESS;
    }
    // Or a client's 600 quick attempts would head the list of every service that uses it.
    boolean isOwnChoice = !isClientAtItsDefaults(site);
    if (isOwnChoice && calls.compareTo(MANY_CALLS) >= 0) {
      return Level.MANY_CALLS;
    }
    if (isOwnChoice && time instanceof Figure.Known && time.compareTo(LONG_TIME) >= 0) {
      return Level.SLOW;
    }
    if (!does.cautions().isEmpty()) {
      return Level.CAUTION;
    }
    if (!(schedule.attempts() instanceof Figure.Known)) {
      return Level.UNRANKED;
    }
    return isOwnChoice ? Level.MODEST : Level.CLIENT_DEFAULT;
  }

  private String manyCalls() {
    if (!(calls instanceof Figure.Known)) {
      return schedule.attempts().equals(Figure.NO_LIMIT_SEEN)
          ? "It keeps trying" + pace() + " until its deadline, with no limit seen on attempts."
          : "It runs another retry, for which no limit on attempts was seen.";
    }
    if (!multiplies()) {
      return "It makes up to " + calls.plain() + " attempts" + pace() + ".";
    }
    return "One request can become %s%s calls, since retries run inside each other: %s attempts."
        .formatted(
            does.layering().calls().isUnknown() ? "at least " : "",
            calls.plain(),
            does.layering().layers().stream()
                .map(layer -> layer.attempts().isUnknown() ? "?" : layer.attempts().plain())
                .collect(Collectors.joining(" x ")));
  }

  private String slow() {
    if (time.equals(schedule.totalWaitMs())) {
      return "It waits " + time(time) + " in all before it gives up.";
    }
    return time.equals(schedule.longestWaitMs())
        ? "One wait can last " + time(time) + "."
        : "It can take " + time(time) + " to give up, if each attempt runs to its timeout.";
  }

  private String modest() {
    if (schedule.attempts().compareTo(Figure.of(1)) <= 0) {
      return "It makes no second attempt.";
    }
    return "It gives up after "
        + schedule.attempts().plain()
        + " attempts"
        + (waitsNever()
            ? ", with no wait"
            : schedule.totalWaitMs() instanceof Figure.Known total
                ? " and " + time(total) + " of waiting"
                : "")
        + ".";
  }

  private String pace() {
    if (!(schedule.longestWaitMs() instanceof Figure.Known longest)) {
      return "";
    }
    if (waitsNever()) {
      return ", with no wait";
    }
    return (longest.equals(schedule.firstWaitMs()) ? ", " : ", up to ") + time(longest) + " apart";
  }

  private boolean waitsNever() {
    return schedule.longestWaitMs().equals(Figure.of(0));
  }

  private boolean multiplies() {
    return does.layering().layers().size() > 1 && calls.compareTo(schedule.attempts()) > 0;
  }

  /** An unknown figure counts for nothing here. */
  private static Figure largest(Figure... figures) {
    return Stream.of(figures).max(Comparator.naturalOrder()).orElseThrow();
  }

  private static String time(Figure millis) {
    return Units.formatMillis(((Figure.Known) millis).value());
  }
}
