package dev.retrycensus.checker.java.cite;

import com.github.javaparser.JavaToken;
import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.facts.Resolution.Unresolved;
import dev.retrycensus.checker.facts.WitnessCount;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.registry.Spelling;
import dev.retrycensus.registry.Witness;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Code that must equal, token for token, a {@link Citable} node of a member. */
public final class CodeWitness {
  private final List<String> tokens;
  private final String joined;

  CodeWitness(String code) {
    tokens = Code.tokens(code);
    joined = String.join("", tokens);
  }

  /** The witness that cites this node, with its count. Empty if the node cannot be cited. */
  public static Optional<Witness> citing(Node node) {
    return citing(node, Code.text(node));
  }

  /** As {@link #citing}, for a call whose functions stay free to change. */
  public static Optional<Witness> outlining(Node call) {
    return citing(call, Code.outline(call));
  }

  private static Optional<Witness> citing(Node node, String text) {
    CodeWitness code = new CodeWitness(text);
    if (!Citable.test(node) || code.isLone()) {
      return Optional.empty();
    }
    Member member = Member.of(node);
    List<Member> overloads =
        member.file().members().stream().filter(m -> m.symbol().equals(member.symbol())).toList();
    int count = code.occurrences(overloads).size();
    String ref = new Ref(member.file().path(), member.symbolAt(node)).toString();
    return Optional.of(new Witness(ref, text, count > 1 ? count : 0));
  }

  /** The nodes that a witness cites, one for each occurrence. None unless it cites Java code. */
  public static List<Node> cited(Witness witness, Workspace workspace) {
    Ref ref = Ref.parse(witness.ref());
    String code = witness.code();
    String symbol = ref.symbol();
    SourceFile file = workspace.tree().find(ref.path()).orElse(null);
    if (code == null || symbol == null || file == null) {
      return List.of();
    }
    List<Member> overloads = new JavaWitnesses(workspace.java(file)).named(symbol);
    return List.copyOf(new CodeWitness(code).occurrences(overloads).values());
  }

  Resolution resolve(List<Member> overloads, int count) {
    if (isLone()) {
      return Unresolved.because(
          "a comment, a lone name or a lone literal is no witness; cite the code around it",
          tokens.isEmpty() ? Optional.empty() : smallestAround(citableText(overloads)));
    }
    List<Integer> lines =
        occurrences(overloads).keySet().stream().map(start -> start.line).toList();
    return lines.isEmpty()
        ? explainAbsence(overloads)
        : WitnessCount.judge(overloads.get(0).file().path(), lines, count);
  }

  /** The symbol of the first member that holds the code. Parses only those that might. */
  Optional<String> memberHoldingIt(JavaFile file) {
    if (isLone()) {
      return Optional.empty();
    }
    List<String> names =
        tokens.stream().filter(token -> Character.isJavaIdentifierStart(token.charAt(0))).toList();
    return file.members().stream()
        .filter(member -> names.stream().allMatch(member::mayMention))
        .filter(member -> !occurrences(List.of(member)).isEmpty())
        .map(Member::symbol)
        .findFirst();
  }

  private boolean isLone() {
    return tokens.size() < 2;
  }

  /** By where they start, so that a call and the statement made of it count once. */
  private SortedMap<Position, Node> occurrences(List<Member> overloads) {
    SortedMap<Position, Node> starts = new TreeMap<>();
    for (Member member : overloads) {
      for (Node node : member.findAll(Node.class)) {
        if ((mayEqual(node) && Citable.test(node) && isEqual(Code.tokens(node)))
            || isOutlineOf(node)) {
          starts.putIfAbsent(node.getBegin().orElseThrow(), node);
        }
      }
    }
    return starts;
  }

  private boolean isOutlineOf(Node node) {
    return joined.contains("...")
        && node instanceof NodeWithArguments
        && Citable.test(node)
        && Code.tokens(Code.outline(node)).equals(tokens);
  }

  /** Turns away nearly every node at its first token, without lexing it again. */
  private boolean mayEqual(Node node) {
    if (node.getTokenRange().isEmpty()) {
      return false;
    }
    int matched = 0;
    for (JavaToken token : node.getTokenRange().get()) {
      String text = token.getText();
      if (text.startsWith("\"\"\"") || (matched == joined.length() && text.equals(";"))) {
        return true;
      }
      if (!token.getCategory().isWhitespaceOrComment()) {
        if (!joined.startsWith(text, matched)) {
          return false;
        }
        matched += text.length();
      }
    }
    return matched == joined.length();
  }

  /** A witness may leave out the semicolon that ends a statement. */
  private boolean isEqual(List<String> actual) {
    int last = actual.size() - 1;
    return actual.equals(tokens)
        || (actual.get(last).equals(";") && actual.subList(0, last).equals(tokens));
  }

  private Unresolved explainAbsence(List<Member> overloads) {
    if (overloads.stream().anyMatch(member -> member.syntax().isEmpty())) {
      return new Unresolved("the member cannot be parsed; cite a test, or code in another member");
    }
    List<String> citable = citableText(overloads);
    Optional<String> around = smallestAround(citable);
    if (around.isPresent()) {
      return Unresolved.because("the code is there only as a part of something larger", around);
    }
    String reason =
        isInComment(overloads) ? "the code is there only in a comment" : "the code is not there";
    String elsewhere =
        memberHoldingIt(overloads.get(0).file()).map(other -> ", but is in " + other).orElse("");
    return Unresolved.because(
        reason + elsewhere,
        elsewhere.isEmpty()
            ? Spelling.nearest(String.join(" ", tokens), citable)
            : Optional.empty());
  }

  private static List<String> citableText(List<Member> overloads) {
    List<String> texts = new ArrayList<>();
    for (Member member : overloads) {
      for (Node node : member.findAll(Node.class)) {
        if (Citable.test(node)) {
          texts.add(Code.text(node));
        }
      }
    }
    return texts;
  }

  private Optional<String> smallestAround(List<String> citable) {
    return citable.stream()
        .sorted(Comparator.comparingInt(String::length))
        .filter(text -> Collections.indexOfSubList(Code.tokens(text), tokens) >= 0)
        .findFirst();
  }

  private boolean isInComment(List<Member> overloads) {
    for (Member member : overloads) {
      for (JavaToken token : member.syntax().orElseThrow().getTokenRange().orElseThrow()) {
        if (token.getCategory().isComment()
            && token.getText().replaceAll("\\s", "").contains(joined)) {
          return true;
        }
      }
    }
    return false;
  }
}
