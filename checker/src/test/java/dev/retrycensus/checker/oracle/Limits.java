package dev.retrycensus.checker.oracle;

import static dev.retrycensus.checker.oracle.JavaText.block;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** The spellings of each {@link Limit.Ending}. */
final class Limits {
  private enum Clock {
    MILLIS_DEADLINE,
    MILLIS_ELAPSED,
    NANOS,
    INSTANT
  }

  private final Draft draft;
  private final Choices choices;
  private final Values values;
  private final Names names;
  private final List<Variable> state;

  /** Adds the variables that a limit needs to {@code state}. */
  Limits(Draft draft, Values values, Names names, List<Variable> state) {
    this.draft = draft;
    this.choices = draft.choices();
    this.values = values;
    this.names = names;
    this.state = state;
  }

  Limit write(Limit.Ending ending, Counter counter, Scale scale) {
    String attempt = counter.read();
    return switch (ending) {
      case COUNT -> count(attempt, most(4, 12));
      case HIGH_COUNT -> count(attempt, most(25, 70));
      case COUNTDOWN -> {
        state.add(new Variable("int", "retriesLeft", most(3, 12)));
        yield new Limit("retriesLeft-- > 0", "--retriesLeft < 0");
      }
      case PREDICATE -> predicate(attempt);
      case DELAY_DEQUE -> {
        state.add(new Variable("Deque<Long>", "delays", "new ArrayDeque<>(" + table(scale) + ")"));
        yield new Limit("!delays.isEmpty()", "delays.isEmpty()");
      }
      case DELAY_ITERATOR -> {
        state.add(new Variable("Iterator<Long>", "delays", table(scale) + ".iterator()"));
        yield new Limit("delays.hasNext()", "!delays.hasNext()");
      }
      case DEADLINE -> deadline();
      case COUNT_OR_DEADLINE -> {
        Limit count = count(attempt, most(4, 12));
        Limit time = deadline();
        yield new Limit(
            count.goesOn() + " && " + time.goesOn(), count.givesUp() + " || " + time.givesUp());
      }
      case NOTHING -> Limit.NONE;
      case NOTHING_IN_EFFECT -> withoutEffect(attempt);
    };
  }

  private String most(int least, int most) {
    return values.number("int", names.limit(), () -> choices.between(least, most));
  }

  private Limit count(String attempt, String most) {
    Limit limit =
        switch (choices.between(0, 4)) {
          case 0 -> new Limit("%1$s < %2$s", "%1$s >= %2$s");
          case 1 -> new Limit("%1$s <= %2$s", "%1$s > %2$s");
          case 2 -> new Limit("%1$s != %2$s", "%1$s == %2$s");
          case 3 -> new Limit("%2$s > %1$s + 1", "!(%1$s + 1 < %2$s)");
          default -> new Limit("%2$s - %1$s > 0", "%2$s - %1$s <= 0");
        };
    return new Limit(
        limit.goesOn().formatted(attempt, most), limit.givesUp().formatted(attempt, most));
  }

  private Limit predicate(String attempt) {
    draft.declare("Rule", "interface Rule");
    draft.add("Rule", "boolean allows(int made);");
    String rule = values.given(Parameter.drawn("Rule", "rule", draft, this::rule));
    String call = rule + ".allows(" + attempt + ")";
    return new Limit(call, "!" + call);
  }

  private String rule(String caller) {
    String test = "made < " + choices.between(4, 12);
    if (choices.oneIn(2)) {
      return "made -> " + test;
    }
    draft.add(caller, block("static boolean hasRoom(int made)", "return " + test + ";"));
    return caller + "::hasRoom";
  }

  private String table(Scale scale) {
    String first = values.number("long", names.base(), () -> scale.base(choices));
    return IntStream.range(0, choices.between(2, 5))
        .mapToObj(i -> scale.cap(choices) + "L")
        .collect(joining(", ", "List.of(" + first + ", ", ")"));
  }

  private Limit deadline() {
    String timeout = values.number("long", names.timeout(), () -> choices.between(10, 60) * 1_000);
    String now = "System.currentTimeMillis()";
    return switch (choices.pick(Clock.MILLIS_DEADLINE, Clock.MILLIS_ELAPSED, Clock.NANOS)) {
      case MILLIS_DEADLINE -> {
        state.add(new Variable("long", "deadline", now + " + " + timeout));
        yield new Limit(now + " < deadline", now + " >= deadline");
      }
      case MILLIS_ELAPSED -> {
        state.add(new Variable("long", "started", now));
        yield new Limit(now + " - started <= " + timeout, now + " - started > " + timeout);
      }
      case NANOS -> {
        String nanos = choices.oneOf("%s * 1_000_000", "TimeUnit.MILLISECONDS.toNanos(%s)");
        state.add(
            new Variable("long", "deadline", "System.nanoTime() + " + nanos.formatted(timeout)));
        yield new Limit("deadline - System.nanoTime() > 0", "System.nanoTime() - deadline >= 0");
      }
      case INSTANT -> {
        state.add(new Variable("Instant", "deadline", "Instant.now().plusMillis(" + timeout + ")"));
        yield new Limit("Instant.now().isBefore(deadline)", "!Instant.now().isBefore(deadline)");
      }
    };
  }

  private Limit withoutEffect(String attempt) {
    return switch (choices.between(0, 2)) {
      case 0 -> new Limit(attempt + " < Integer.MAX_VALUE", attempt + " >= Integer.MAX_VALUE");
      case 1 -> {
        String most = values.number("int", names.limit(), () -> -1);
        yield new Limit(
            "(%2$s < 0 || %1$s < %2$s)".formatted(attempt, most),
            "%2$s >= 0 && %1$s >= %2$s".formatted(attempt, most));
      }
      default -> {
        values
            .host()
            .add("private volatile boolean closed;", block("void close()", "closed = true;"));
        yield new Limit("!closed", "closed");
      }
    };
  }
}
