package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.java.flow.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one run did, round by round. */
final class Trace {

  /** Why a run is over. */
  enum End {
    /** The code gave up, or succeeded. */
    STOPPED,
    /** Nothing in it moves towards an end. */
    ENDLESS,
    /** It had the rounds that were asked for. */
    CUT,
    OUT_OF_STEPS,
    /** It took its settings from code that nothing calls. */
    DEAD_END
  }

  /** One pass through the loop's body, or through the function that is entered again. */
  static final class Round {
    final List<Value> waits = new ArrayList<>(1);
    final List<Gauge> gauges = new ArrayList<>();

    /** Where it is in the whole run, from 1; rounds that were skipped count. */
    final long number;

    /** The statements and calls of the operation that it came by. */
    final Set<Node> work = Syntax.identitySet();

    boolean passedSite;
    boolean failed;
    boolean resets;

    /** How arithmetic first lost bits in it. */
    @Nullable String wrap;

    /** What an overflow threw. */
    @Nullable String thrown;

    /** Whether a cast met the end of its type's range. */
    boolean saturated;

    /** The counter as the site read it. */
    @Nullable Number count;

    /** The site's value where it was last seen, for a round in which no wait is. */
    @Nullable Value delay;

    /** By what factor a clamp has held the delay down: 1 if none has. */
    double clampedBy = 1;

    /** The same for a clamp after the wait, which bears on the next one. */
    double nextClampedBy = 1;

    Round(long number) {
      this.number = number;
    }

    /** Its waits or, where none is in sight, the delay that it hands out. */
    List<Value> delays() {
      return waits.isEmpty() && delay != null ? List.of(delay) : waits;
    }
  }

  /**
   * A number whose course decides what the code does next.
   *
   * @param of the value that it measures
   */
  record Gauge(Node code, Kind kind, double value, Value of) {
    enum Kind {
      /** The difference of two amounts that are compared. Something happens where it passes 0. */
      MARGIN,
      /** The share of its type's range that a result takes. */
      SIZE,
      /** What makes a result move in jumps, such as what a division leaves over. */
      REMAINDER
    }
  }

  /**
   * A question that the code did not decide.
   *
   * @param option the one that was taken; 0 is the likeliest to lead on
   * @param asked the condition's value; unknown for a try statement
   * @param round in which it first came up
   */
  record Choice(Node at, int option, int options, Value asked, long round) {}

  final Plan plan;
  final List<Round> rounds = new ArrayList<>();
  final List<Choice> choices = new ArrayList<>();

  /** The callers, constructions and profiles that settings were taken from. */
  final List<Choice> contexts = new ArrayList<>();

  final Set<String> contextNames = new LinkedHashSet<>();
  final Map<String, Schedule.Input> inputs = new LinkedHashMap<>();

  /** What was left out of a forecast, each as one line. */
  final Set<String> omissions = new LinkedHashSet<>();

  /** How often each operation was called. */
  final IdentityHashMap<Node, Long> calls = new IdentityHashMap<>();

  /** For each undecided condition, the operations whose answers it has looked at. */
  final IdentityHashMap<Node, Set<Node>> answers = new IdentityHashMap<>();

  /** The comparisons and clamps that were worked out in full. */
  final Set<Node> decided = Syntax.identitySet();

  /** Tests such as {@code maxDelay > 0}, with the limit's value, where that is 0 or less. */
  final IdentityHashMap<BinaryExpr, Number> limitsAtNone = new IdentityHashMap<>();

  /** In a run that records, the ways that each known condition and each clamp went. */
  final IdentityHashMap<Node, Set<Boolean>> ways = new IdentityHashMap<>();

  /** The last comparison that was worked out in a condition. */
  @Nullable Node lastTest;

  End end = End.STOPPED;
  Jump.@Nullable Thrown escaped;

  /** The number of rounds in which the operation threw. */
  long failures;

  /** The waits of the rounds that were skipped. */
  double skippedMs;

  /** Whether the count came from outside, so that its first value is a guess. */
  boolean countSupplied;

  /** Whether the site raised to a negative power, so that its count cannot start this low. */
  boolean negativeExponent;

  /** The catch clause that took an interrupt and did not set the flag again. */
  @Nullable CatchClause swallowedInterrupt;

  boolean restoredInterrupt;
  boolean mayBeInterrupted;
  long interruptedIn;

  /** Whether a forecast left out a clamp that may keep the arithmetic from overflowing. */
  boolean leftOutClamp;

  /** How many of the rounds belong to the first of two passes. */
  int firstPass;

  boolean drew;
  boolean hasWaits;

  /** A call that is not followed and may end the retries, or wait. */
  @Nullable Node unseenPolicy;

  /** Null unless the run follows a Retry-After. */
  final @Nullable Reply reply;

  Trace(Plan plan) {
    this.plan = plan;
    reply = plan.probing() == null ? null : new Reply(plan.probing(), this);
  }

  void went(Node fork, boolean way) {
    if (plan.has(Plan.Option.RECORD) && !(fork instanceof LiteralExpr) && !rounds.isEmpty()) {
      ways.computeIfAbsent(fork, key -> new HashSet<>()).add(way);
    }
  }

  long roundCount() {
    return rounds.isEmpty() ? 0 : last().number;
  }

  Round last() {
    return rounds.get(rounds.size() - 1);
  }

  /** A round's waits or, if the run has none at all, the delay that the round hands out. */
  List<Value> delaysOf(Round round) {
    return hasWaits ? round.waits : round.delays();
  }

  boolean passedSite() {
    return rounds.stream().anyMatch(round -> round.passedSite);
  }

  /** Whether another round began after one that passed the site. */
  boolean cameBack() {
    return rounds.stream()
        .anyMatch(round -> round.passedSite && (round.number < roundCount() || end == End.CUT));
  }
}
