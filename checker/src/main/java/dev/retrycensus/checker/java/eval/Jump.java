package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.java.flow.Exceptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Leaves the code that is being run, as that code would or because the run is over. */
abstract sealed class Jump extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private Jump() {
    super(null, null, false, false);
  }

  /** An exception of the scanned code. */
  static final class Thrown extends Jump {
    private static final long serialVersionUID = 1L;

    /** The simple names of its type and of those above it. */
    final transient List<String> types;

    /**
     * What went wrong, if it is arithmetic or the JDK that throws, and not the code or its
     * operation.
     */
    final @Nullable String fault;

    final transient Node at;

    Thrown(List<String> types, @Nullable String fault, Node at) {
      this.types = types;
      this.fault = fault;
      this.at = at;
    }

    static Thrown by(Throwable cause, Node at) {
      String type = cause.getClass().getSimpleName();
      return new Thrown(
          Exceptions.jdkAncestry(type),
          type + (cause.getMessage() == null ? "" : ": " + cause.getMessage()),
          at);
    }
  }

  /** The run has seen enough, or has used up its steps. */
  static final class Stop extends Jump {
    private static final long serialVersionUID = 1L;

    final Trace.End end;

    Stop(Trace.End end) {
      this.end = end;
    }
  }
}
