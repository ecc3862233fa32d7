package dev.retrycensus.checker.library;

import java.util.List;

/**
 * The code that configures one library policy, as plain data.
 *
 * @param calls every call, construction, constant and annotation attribute that takes part, in the
 *     order in which Java runs them
 * @param own the index of the call whose rule names the formula
 * @param line of the site
 */
public record PolicyUse(List<Call> calls, int own, String path, int line) {
  public PolicyUse {
    calls = List.copyOf(calls);
  }
}
