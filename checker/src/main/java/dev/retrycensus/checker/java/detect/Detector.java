package dev.retrycensus.checker.java.detect;

import dev.retrycensus.checker.java.index.Member;
import java.util.List;

/** Finds one family's sites in the members of one file. */
public interface Detector {
  /**
   * Whether parsing the member can pay, judged by its tokens alone. It must say yes wherever {@link
   * #detect} would find a site; {@code --exhaustive} never asks.
   */
  boolean mayMatch(Member member);

  /** The sites and look-alikes of a member that can be parsed. */
  List<Match> detect(Member member);
}
