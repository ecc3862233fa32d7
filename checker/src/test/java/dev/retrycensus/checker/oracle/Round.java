package dev.retrycensus.checker.oracle;

import java.util.List;

/**
 * What a repetition does after a failure, apart from the wait itself.
 *
 * @param delay statements that declare {@code delay}
 * @param step an expression that counts the attempt, or nothing
 */
record Round(Scale scale, List<Variable> state, Limit limit, String delay, String step) {}
