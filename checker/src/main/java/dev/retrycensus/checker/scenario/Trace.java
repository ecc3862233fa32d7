package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Cutoff;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Thrown;
import dev.retrycensus.checker.machine.Unknown;
import dev.retrycensus.checker.machine.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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
    /** It met one of the tool's own limits; {@link #cutoff} says which. */
    CUT_OFF,
    /** With these values, the code does not come to the retry. */
    DEAD_END
  }

  /** Ends a run. */
  static final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final End end;

    Stop(End end) {
      super(null, null, false, false);
      this.end = end;
    }
  }

  /**
   * A question that the code did not decide: a test, or whether a call fails.
   *
   * @param option the one that was taken; 0 is the likeliest to lead on
   * @param asked the test's value, or the call's receiver
   * @param round in which it first came up
   * @param workBefore how many calls that may be the attempt its round had made by then
   */
  record Choice(Instruction at, int option, int options, Value asked, long round, int workBefore) {
    boolean isTest() {
      return at instanceof Instruction.Branch
          || (asked.content() instanceof Unknown term && term.operator() instanceof Operator);
    }
  }

  /** A test such as {@code maxDelay > 0}, whose limit is 0 or less. */
  record LimitAtNone(Span limit, Number value) {}

  final Plan plan;
  final List<Round> rounds = new ArrayList<>();
  final Map<Instruction, Choice> choices = new LinkedHashMap<>();
  final Map<Object, Picks.Pick> picks = new LinkedHashMap<>();
  final Map<String, Schedule.Input> inputs = new LinkedHashMap<>();
  final Map<Span, LimitAtNone> limitsAtNone = new LinkedHashMap<>();

  /** How each open test went, and which types each call threw. */
  final Map<Instruction, String> answers = new HashMap<>();

  /** The open tests that the attempt makes itself, before anything has failed. */
  final Set<Instruction> testsOfAttempt = new HashSet<>();

  /** The clamps that it has left out, with their caps. */
  final Map<Span, Value> openCaps = new LinkedHashMap<>();

  /** In a run that records, the ways that each known test and each clamp went. */
  final Map<Span, Set<Boolean>> ways = new HashMap<>();

  /** The procedures that its rounds went through. */
  final Set<Procedure> entered = new LinkedHashSet<>();

  /** The same, by the result of the call that led into each. */
  final Map<Local, Set<Procedure>> callees = new HashMap<>();

  final Reads reads = new Reads();

  /** The fields that its rounds wrote and that outlive the retry. */
  final Set<Field> kept = new LinkedHashSet<>();

  /** The names of the fields that its rounds stored to, in the slice or not. */
  final Set<String> stored = new HashSet<>();

  /** The variables that its rounds stepped. */
  final Set<Object> counts = new HashSet<>();

  /** The tests that its rounds made. */
  final Set<Span> tests = new HashSet<>();

  /** The objects that it does not know, and on which its rounds made a call for its effect. */
  final Set<Object> touched = new HashSet<>();

  /** What its rounds took out of something that it does not know, such as a job from a queue. */
  final Set<Object> taken = new HashSet<>();

  /** The outermost procedure on the way to the retry. */
  @Nullable Procedure start;

  /** Why code that has no source may wait between the attempts; null if none may. */
  @Nullable Value policyMayWait;

  /** Whether it has given the site's value to code that it does not follow. */
  boolean handsSiteOut;

  /** Whether a loop works a delay out, and neither waits for it nor lets other code have it. */
  boolean dropsDelay;

  /** Whether the site's value decided a test. */
  boolean testsSite;

  /** The last test of something that moves. */
  @Nullable Span lastTest;

  End end = End.STOPPED;
  @Nullable Cutoff cutoff;
  @Nullable Thrown escaped;

  /** Where the code went on once its loop had given up. */
  @Nullable Block afterLoop;

  /** The waits of the rounds that were skipped. */
  double skippedMs;

  /** Whether the count came from outside, so that its first value is a guess. */
  boolean countSupplied;

  boolean negativeExponent;

  /** The catch clause that took an interrupt and did not set the flag again. */
  @Nullable Span swallowedInterrupt;

  @Nullable Sleep firstSleep;

  /** The tests that the status of the plan decided. */
  final Set<Span> statusTests = new LinkedHashSet<>();

  /** The latest round that made a call which no earlier one had made. */
  long lastNewCallIn;

  final Set<Span> callsMade = new HashSet<>();

  boolean restoredInterrupt;
  boolean mayBeInterrupted;
  long interruptedIn;

  /** How many of the rounds belong to the first of two passes. */
  int firstPass;

  boolean drew;
  boolean hasWaits;

  /** Why the retry may end sooner, or later, than the run shows. */
  @Nullable String doubt;

  /** Null unless the run follows a Retry-After. */
  final @Nullable Reply reply;

  Trace(Plan plan) {
    this.plan = plan;
    reply = plan.probing() == null ? null : new Reply(plan.probing(), this);
  }

  void went(Span fork, boolean way) {
    if (plan.has(Plan.Option.RECORD)) {
      ways.computeIfAbsent(fork, key -> new HashSet<>()).add(way);
    }
  }

  void called(Instruction.Call call, Procedure callee) {
    callees.computeIfAbsent(call.target(), key -> new LinkedHashSet<>()).add(callee);
  }

  long roundCount() {
    return rounds.isEmpty() ? 0 : last().number;
  }

  Round last() {
    return rounds.get(rounds.size() - 1);
  }

  /** A round's waits or, if the run has none at all, the delay that the round hands out. */
  List<Value> delaysOf(Round round) {
    return (hasWaits || dropsDelay) ? round.waits : round.delays();
  }

  long failures() {
    return rounds.stream().filter(round -> round.failure != null).count();
  }

  boolean passedSite() {
    return rounds.stream().anyMatch(round -> round.passedSite);
  }

  /** Whether another round got under way after one that passed the site. */
  boolean cameBack() {
    boolean passed = false;
    for (Round round : rounds) {
      if (passed && (round.enteredBody || !round.work.isEmpty())) {
        return true;
      }
      passed |= round.passedSite;
    }
    return passed && end == End.CUT;
  }

  boolean faults() {
    return escaped != null && escaped.fault() != null;
  }
}
