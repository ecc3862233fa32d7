package dev.retrycensus.conformance.trace;

import dev.retrycensus.conformance.internal.Labels;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;

/** The models that have a trace protocol. */
public enum TraceModel {
  /** Retry-After across a wall clock and a monotonic clock. */
  RETRY_AFTER,
  /** Deadlines, transport timeouts and budgets. */
  DEADLINE,
  /** Replay by evidence, and authority. */
  REPLAY;

  /**
   * Answers the protocol as the model does, until the input ends or the output is closed: one line
   * out for each line in, flushed at once. A malformed line is answered with {@code {"error":
   * cause}}.
   *
   * @return whether every line was well formed, and its answer written
   */
  public boolean serve(BufferedReader in, PrintWriter out) throws IOException {
    boolean wellFormed = true;
    long number = 0;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      number++;
      try {
        out.print(Answer.writeValues(answers(Json.trace(Json.read(line)))) + "\n");
      } catch (IllegalArgumentException e) {
        wellFormed = false;
        out.print(Json.write(Map.of("error", "line " + number + ": " + e.getMessage())) + "\n");
      }
      out.flush();
      if (out.checkError()) {
        return false;
      }
    }
    return wellFormed;
  }

  /**
   * Returns the model's answers, or throws {@link IllegalArgumentException} for a malformed trace.
   */
  List<Answer> answers(List<Event> trace) {
    Interpreter interpreter =
        switch (this) {
          case RETRY_AFTER -> new RetryAfterInterpreter();
          case DEADLINE -> new DeadlineInterpreter();
          case REPLAY -> new ReplayInterpreter();
        };
    return interpreter.play(trace);
  }

  /** Returns the model's name on the command line, such as {@code retry-after}. */
  @Override
  public String toString() {
    return Labels.of(this);
  }
}
