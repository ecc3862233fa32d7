package dev.retrycensus.checker.facts;

import org.jspecify.annotations.Nullable;

/**
 * What a write of Retry-After sends.
 *
 * @param valid by the model; null if the code does not show it
 * @param text such as "milliseconds, where seconds belong"
 */
public record WrittenValue(@Nullable Boolean valid, String text) {}
