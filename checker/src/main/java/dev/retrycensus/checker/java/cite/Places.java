package dev.retrycensus.checker.java.cite;

import com.github.javaparser.ast.Modifier;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.nodeTypes.NodeWithModifiers;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.SlicePart;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.source.Digest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The lines that a normal form is made from, by member or config file, so that a later change can
 * be pointed at.
 */
public final class Places {
  private final Set<Node> added = Syntax.identitySet();
  private final Map<String, Member> members = new TreeMap<>();
  private final Map<String, Set<SlicePart.Line>> lines = new TreeMap<>();

  public void add(Node code) {
    if (code.getTokenRange().isEmpty() || !added.add(code)) {
      return;
    }
    Member member = Member.of(code);
    String ref = new Ref(member.file().path(), member.symbolAt(code)).toString();
    members.put(ref, member);
    int line = Syntax.begin(code).line;
    add(ref, line, member.file().text().line(line).replaceAll("\\s", ""));
  }

  /** For a setting in a config file, or a default that is not lowered. */
  public void add(String ref, int line, String content) {
    lines
        .computeIfAbsent(ref, key -> new TreeSet<>(Comparator.comparingInt(SlicePart.Line::number)))
        .add(new SlicePart.Line(line, markOf(content)));
  }

  public static String markOf(String content) {
    return Digest.of(content).substring(0, SlicePart.MARK_LENGTH);
  }

  public List<SlicePart> parts() {
    List<SlicePart> parts = new ArrayList<>();
    lines.forEach(
        (ref, own) -> {
          Member member = members.get(ref);
          String text =
              member == null
                  ? shortened(
                      own.stream().map(SlicePart.Line::mark).sorted().collect(Collectors.joining()))
                  : textOf(member.file(), Objects.requireNonNull(Ref.parse(ref).symbol()));
          boolean isOpen =
              member != null
                  && !(member.syntax().orElse(null) instanceof NodeWithModifiers<?> one
                      && one.hasModifier(Modifier.Keyword.PRIVATE));
          parts.add(new SlicePart(ref, text, List.copyOf(own), isOpen));
        });
    return parts;
  }

  /** A digest of the tokens of the members with this symbol. */
  public static String textOf(JavaFile file, String symbol) {
    return shortened(
        file.declaring(symbol.substring(symbol.lastIndexOf('.') + 1)).stream()
            .filter(member -> symbol.startsWith(member.type().symbol()))
            .map(member -> String.join(" ", member.tokens()))
            .sorted()
            .collect(Collectors.joining("\n")));
  }

  private static String shortened(String text) {
    return Digest.of(text).substring(0, SlicePart.TEXT_LENGTH);
  }
}
