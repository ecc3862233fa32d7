package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Variable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of one run of one function. */
final class Frame {

  /** Why the function is run. */
  enum Mode {
    /** It is a part of the retry. Only the statements of the slice are run. */
    RETRY,
    /** It gives a setting its value, or builds an object. It neither waits nor fails. */
    SETUP
  }

  final Node function;
  final Mode mode;

  /** The frame around a lambda or an inner class. */
  final @Nullable Frame outer;

  final Map<Variable, Cell> locals = new HashMap<>();
  final int depth;

  /** Null in a static method, and until it is asked for in an open frame. */
  @Nullable Instance self;

  /** Whether no call in the run made it, so that its parameters are what its callers pass. */
  boolean isOpen;

  /** The call that is taken to have made an open frame, once one has been chosen. */
  Callers.@Nullable Call call;

  @Nullable Frame caller;

  Frame(Node function, Mode mode, @Nullable Frame outer, int depth) {
    this.function = function;
    this.mode = mode;
    this.outer = outer;
    this.depth = depth;
  }

  /** For a function that the run does not come to by a call. */
  static Frame open(Node function, Mode mode, int depth) {
    Frame frame =
        new Frame(function, mode, function.hasParentNode() ? around(function, depth) : null, depth);
    frame.isOpen = true;
    return frame;
  }

  /** An open frame in which to work out a piece of code. */
  static Frame around(Node code, int depth) {
    return open(Branches.function(code).orElseGet(code::findRootNode), Mode.SETUP, depth);
  }

  boolean isRetry() {
    return mode == Mode.RETRY;
  }
}
