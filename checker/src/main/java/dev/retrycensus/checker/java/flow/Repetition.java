package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import dev.retrycensus.checker.java.index.Member;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a site runs again and again.
 *
 * @param function where a run starts
 * @param loop null unless a loop of that function makes the attempts
 * @param marks the site, and the calls, waits and hand-overs by which a run gets to it and comes
 *     back
 */
public record Repetition(Kind kind, Node function, @Nullable Loop loop, Set<Node> marks) {

  /** What makes the next attempt. */
  public enum Kind {
    LOOP,
    /** The function calls itself, or hands itself to an executor or a callback. */
    REENTRY,
    /** Nothing in sight. The function is run as if it were called for ever. */
    UNSEEN
  }

  /** The member in which it starts. */
  public String name() {
    return Member.of(function).symbol();
  }

  /** The code that one round runs. */
  public Node scope() {
    return loop == null ? function : loop.statement();
  }
}
