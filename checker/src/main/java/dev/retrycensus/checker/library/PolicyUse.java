package dev.retrycensus.checker.library;

import java.util.List;

/**
 * The code that configures one library policy, as plain data.
 *
 * @param calls every call, construction, constant and annotation attribute that takes part, in the
 *     order in which Java runs them
 * @param line of the site
 */
public record PolicyUse(List<Call> calls, String path, int line) {
  public PolicyUse {
    calls = List.copyOf(calls);
  }
}
