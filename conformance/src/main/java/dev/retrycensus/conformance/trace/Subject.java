package dev.retrycensus.conformance.trace;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;

/** Whatever is being judged, in this process or in another. */
interface Subject {
  /** Returns the line that answers a trace. */
  String ask(List<Event> trace) throws NoAnswer, InterruptedException;

  /** The subject did not answer in the protocol. The message completes "the implementation ...". */
  final class NoAnswer extends Exception {
    private static final long serialVersionUID = 1;

    final TraceVerdict.Kind kind;

    NoAnswer(TraceVerdict.Kind kind, String message) {
      super(message);
      this.kind = kind;
    }
  }

  static Subject of(TraceImplementation implementation) {
    return trace -> {
      try {
        return Answer.write(implementation.answer(List.copyOf(trace)));
      } catch (InterruptedException e) {
        throw e;
      } catch (Exception | AssertionError e) {
        String frames =
            Arrays.stream(e.getStackTrace())
                .limit(5)
                .map(frame -> "\n    at " + frame)
                .collect(joining());
        throw new NoAnswer(TraceVerdict.Kind.CRASHED, "threw " + e + frames);
      }
    };
  }
}
