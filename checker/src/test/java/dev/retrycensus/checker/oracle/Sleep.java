package dev.retrycensus.checker.oracle;

import static dev.retrycensus.checker.oracle.JavaText.block;

/** The statements that wait for {@code delay}, and those that only seem to, or seem not to. */
final class Sleep {
  private enum Sleeper {
    THREAD,
    TIME_UNIT,
    DURATION,
    PARK,
    HELPER,
    CALLERS_FUNCTION,
    IN_TWO_HALVES,
    IF_POSITIVE
  }

  private enum Aside {
    NONE,
    HIDDEN_SLEEP,
    STORES_A_NUMBER
  }

  private static final String QUIETLY =
      """
      static void %s {
        try {
          Thread.sleep(%s);
        } catch (InterruptedException interrupt) {
          Thread.currentThread().interrupt();
          throw new IllegalStateException(interrupt);
        }
      }
      """;

  private final Draft draft;
  private final Choices choices;
  private final Values values;
  private final Scale scale;

  Sleep(Draft draft, Values values, Scale scale) {
    this.draft = draft;
    this.choices = draft.choices();
    this.values = values;
    this.scale = scale;
  }

  /** For a repetition that blocks its thread. */
  String blocking() {
    String millis = scale.inSeconds() ? "delay * 1000L" : "delay";
    return switch (choices.pick(Sleeper.THREAD, Sleeper.TIME_UNIT, Sleeper.DURATION)) {
      case THREAD -> "Thread.sleep(" + millis + ");";
      case TIME_UNIT -> scale.unit() + ".sleep(delay);";
      case DURATION ->
          "Thread.sleep(Duration.of%s(delay).toMillis());"
              .formatted(scale.inSeconds() ? "Seconds" : "Millis");
      case PARK -> "LockSupport.parkNanos(" + scale.unit() + ".toNanos(delay));";
      case HELPER -> {
        String name = choices.oneOf("pause", "flush", "checkpoint");
        String home = draft.helper("Net", QUIETLY.formatted(name + "(long amount)", "amount"));
        yield "%s.%s(%s);".formatted(home, name, millis);
      }
      case CALLERS_FUNCTION -> {
        draft.declare("Sleeper", "interface Sleeper");
        draft.add("Sleeper", "void pass(long amount) throws InterruptedException;");
        Parameter sleeper = Parameter.drawn("Sleeper", "sleeper", draft, caller -> function());
        yield values.given(sleeper) + ".pass(" + millis + ");";
      }
      case IN_TWO_HALVES ->
          "%1$s.sleep(delay / 2);\n%1$s.sleep(delay - delay / 2);".formatted(scale.unit());
      case IF_POSITIVE -> block("if (delay > 0)", "Thread.sleep(" + millis + ");");
    };
  }

  private String function() {
    return choices.oneOf(
        "Thread::sleep",
        "TimeUnit.MILLISECONDS::sleep",
        "amount -> Thread.sleep(amount)",
        "amount -> Thread.sleep(amount + 25)");
  }

  /** A further statement for any round, whose name says the opposite of what it does. */
  String aside() {
    return switch (choices.pick(Aside.NONE)) {
      case NONE -> "";
      case HIDDEN_SLEEP ->
          draft.helper("Net", QUIETLY.formatted("settle()", 10 * choices.between(1, 30)))
              + ".settle();";
      case STORES_A_NUMBER -> {
        String name = choices.oneOf("delayMillis", "sleepFor", "awaitMillis");
        draft.add("Gauges", "static long latest;");
        String method = block("static void " + name + "(long amount)", "Gauges.latest = amount;");
        yield draft.helper("Gauges", method) + "." + name + "(30000);";
      }
    };
  }
}
