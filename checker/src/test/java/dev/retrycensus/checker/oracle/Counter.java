package dev.retrycensus.checker.oracle;

import static dev.retrycensus.checker.oracle.JavaText.block;

import java.util.List;

/**
 * What counts the attempts.
 *
 * @param read an {@code int} expression
 * @param step an expression that adds one
 * @param aside a statement to run in each round, or nothing
 */
record Counter(int first, String read, String step, String aside) {
  /** The name of a counter that is a plain {@code int}. */
  static final String PLAIN = "attempt";

  private enum Count {
    INT,
    ATOMIC,
    ARRAY,
    MAP,
    LIST,
    DEQUE,
    OBJECT,
    RESET_IN_WARN
  }

  /** Adds the counter's variable to {@code state}. */
  static Counter draw(Draft draft, List<Variable> state) {
    Choices choices = draft.choices();
    int first = choices.between(0, 1);
    return switch (choices.pick(Count.INT)) {
      case INT -> {
        state.add(new Variable("int", PLAIN, String.valueOf(first)));
        yield new Counter(
            first, PLAIN, choices.oneOf("attempt++", "++attempt", "attempt += 1"), "");
      }
      case ATOMIC -> {
        state.add(new Variable("AtomicInteger", "attempts", "new AtomicInteger(" + first + ")"));
        String step =
            choices.oneOf(
                "incrementAndGet()",
                "getAndIncrement()",
                "addAndGet(1)",
                "updateAndGet(x -> x + 1)");
        yield new Counter(first, "attempts.get()", "attempts." + step, "");
      }
      case ARRAY -> {
        state.add(new Variable("int[]", "attempts", "new int[] {" + first + "}"));
        yield new Counter(first, "attempts[0]", "attempts[0]++", "");
      }
      case MAP -> {
        state.add(new Variable("Map<String, Integer>", "attempts", "new HashMap<>()"));
        String read = "attempts.getOrDefault(\"job\", 0).intValue()";
        String step =
            choices.oneOf("merge(\"job\", 1, Integer::sum)", "put(\"job\", " + read + " + 1)");
        yield new Counter(0, read, "attempts." + step, "");
      }
      case LIST -> {
        state.add(new Variable("List<String>", "attempts", "new ArrayList<>()"));
        yield new Counter(0, "attempts.size()", "attempts.add(\"failed\")", "");
      }
      case DEQUE -> {
        state.add(new Variable("Deque<String>", "attempts", "new ArrayDeque<>()"));
        yield new Counter(0, "attempts.size()", "attempts.push(\"failed\")", "");
      }
      case OBJECT -> tally(draft, state, first, "");
      case RESET_IN_WARN -> {
        Counter counter = tally(draft, state, first, "attempts.warn();");
        draft.add(
            "Tally",
            """
            private boolean warned;

            void warn() {
              if (!warned && seen == 2) {
                warned = true;
                seen = 0;
              }
            }
            """);
        yield counter;
      }
    };
  }

  private static Counter tally(Draft draft, List<Variable> state, int first, String aside) {
    draft.add(
        "Tally",
        "private int seen = " + first + ";",
        block("int soFar()", "return seen;"),
        block("void note()", "seen++;"));
    state.add(new Variable("Tally", "attempts", "new Tally()"));
    return new Counter(first, "attempts.soFar()", "attempts.note()", aside);
  }
}
