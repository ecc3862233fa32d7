package dev.retrycensus.checker.library;

import java.util.List;

/**
 * One step of a {@link PolicyUse}. An annotation gives one for itself, with no arguments, and then
 * one for each attribute, whose qualifier is the annotation's simple name.
 *
 * @param qualifier the simple name before the dot; empty if there is none
 * @param name of the method, the constructed type, the constant, the annotation or the attribute
 * @param rules those of the catalogue that match this step; most steps have none
 * @param precedes whether it stands before the policy in the code that takes them both
 */
public record Call(
    String qualifier,
    String name,
    List<Argument> arguments,
    List<LibraryRule> rules,
    int line,
    boolean precedes) {
  public Call {
    arguments = List.copyOf(arguments);
    rules = List.copyOf(rules);
  }
}
