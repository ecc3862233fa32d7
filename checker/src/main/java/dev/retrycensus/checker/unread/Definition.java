package dev.retrycensus.checker.unread;

import java.util.List;

/**
 * A function or a property. The statements of a class body or a script, taken together, are the
 * function {@code <init>}.
 *
 * @param owner the types around it, with dots; for one at the top level, the file's name
 * @param at the token of its name, or its first
 * @param head its keyword, name and parameters
 */
public record Definition(
    String owner, String name, boolean isFunction, Token at, List<Token> head, List<Token> tokens) {
  public String symbol() {
    return (owner + "." + name).replace('#', '_');
  }

  /** The head on one line, spaced alike whatever the layout. */
  public String heading() {
    return head.isEmpty()
        ? name
        : String.join(" ", Token.texts(head))
            .replaceAll(" (?=[(),.:?<>\\[\\]])|(?<=[(.<\\[@]) ", "")
            .replaceAll("([-=])>", " $1>")
            .replace("  ", " ");
  }
}
