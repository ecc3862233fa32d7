package dev.retrycensus.checker.java.index;

/**
 * Says how far a bracket reaches. In a file whose brackets do not pair up, indentation has the last
 * word, so that a half-written member does not swallow its neighbours.
 */
final class Extents {
  private final Tokens tokens;

  Extents(Tokens tokens) {
    this.tokens = tokens;
  }

  /**
   * The index after this token, or after the group that it opens.
   *
   * @param memberStart the first token of the member that holds it
   * @param limit an index that the result never passes
   */
  int after(int index, int memberStart, int limit) {
    if (!opens(index)) {
      return index + 1;
    }
    if (!isUnclosed(index, memberStart, limit)) {
      return tokens.partner(index) + 1;
    }
    int indent = tokens.indent(memberStart);
    for (int at = index + 1; at < limit; at++) {
      if (tokens.opensLine(at) && tokens.indent(at) <= indent && !tokens.is(at, "{")) {
        return closesAt(at, memberStart) ? at + 1 : at;
      }
    }
    return limit;
  }

  /** Whether the token opens a group and no bracket can be trusted to close it. */
  boolean isUnclosed(int index, int memberStart, int limit) {
    if (!opens(index)) {
      return false;
    }
    int partner = tokens.partner(index);
    if (partner == Tokens.NONE || partner >= limit) {
      return true;
    }
    if (tokens.balanced() || tokens.line(partner) == tokens.line(index)) {
      return false;
    }
    return tokens.is(index, "{")
        ? !closesAt(partner, memberStart)
        : tokens.indent(partner) < tokens.indent(memberStart);
  }

  /** Whether the token can be the closing brace of the member. */
  boolean closesAt(int index, int memberStart) {
    return tokens.is(index, "}")
        && (tokens.balanced() || tokens.indent(index) == tokens.indent(memberStart));
  }

  private boolean opens(int index) {
    char c = tokens.first(index);
    return c == '(' || c == '{' || c == '[';
  }
}
