package dev.retrycensus.checker.java.index;

import com.github.javaparser.Position;
import com.github.javaparser.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A member's text without indentation, blank lines and comments between its lines, each character
 * of which would be a token for JavaParser. It maps positions back to the file.
 */
final class MemberText {
  private final StringBuilder text;

  /** Where each line of the member begins in the file. */
  private final List<Position> origins = new ArrayList<>();

  /** {@code opening} takes the first line. */
  MemberText(String opening, Member member, String closing) {
    text = new StringBuilder(opening);
    Tokens tokens = member.file().tokens();
    int first = member.from();
    for (int at = first + 1; at <= member.to(); at++) {
      if (at == member.to() || tokens.opensLine(at)) {
        addLine(tokens.between(first, at), tokens.line(first), tokens.column(first));
        first = at;
      }
    }
    text.append(closing);
  }

  String text() {
    return text.toString();
  }

  Range inFile(Range range) {
    return new Range(inFile(range.begin), inFile(range.end));
  }

  private Position inFile(Position parsed) {
    Position origin = origins.get(parsed.line - 2);
    return new Position(origin.line, origin.column + parsed.column - 1);
  }

  private void addLine(String code, int line, int column) {
    text.append('\n').append(code);
    origins.add(new Position(line, column));
    if (code.contains("\"\"\"")) {
      IntStream.range(1, (int) code.lines().count())
          .forEach(inner -> origins.add(new Position(line + inner, 1)));
    }
  }
}
