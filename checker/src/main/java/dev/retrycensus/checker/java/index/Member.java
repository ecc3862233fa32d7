package dev.retrycensus.checker.java.index;

import com.github.javaparser.Position;
import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The unit of parsing: a field declaration, method, constructor, initializer, enum constant, or a
 * type's header. Its syntax tree stands alone, with no parent, and has the file's true positions.
 */
public final class Member {
  private static final DataKey<Member> OWNER = new DataKey<>() {};

  /** {@code HEADER} is a type's declaration without its body: annotations, record components. */
  public enum Kind {
    HEADER,
    FIELD,
    METHOD,
    CONSTRUCTOR,
    INITIALIZER,
    ENUM_CONSTANT
  }

  private final JavaFile file;
  private final TypeOutline type;
  private final Kind kind;
  private final List<String> names;
  private final int from;
  private final int to;
  private boolean parsed;
  private @Nullable BodyDeclaration<?> syntax;
  private List<Node> nodes = List.of();

  Member(JavaFile file, TypeOutline type, Kind kind, List<String> names, int from, int to) {
    this.file = file;
    this.type = type;
    this.kind = kind;
    this.names = names;
    this.from = from;
    this.to = to;
  }

  /** The member in whose syntax tree this node stands. */
  public static Member of(Node node) {
    return node.findRootNode().getData(OWNER);
  }

  public JavaFile file() {
    return file;
  }

  /** The declaring type; for a header, the type itself. */
  public TypeOutline type() {
    return type;
  }

  public Kind kind() {
    return kind;
  }

  /** One name, but for a field declaration, which has one for each declarator. */
  public List<String> names() {
    return names;
  }

  public String name() {
    return names.get(0);
  }

  /** {@code Type.member}; for a header, {@code Type}. */
  public String symbol() {
    return kind == Kind.HEADER ? type.symbol() : type.symbol() + "." + name();
  }

  /** As {@link #symbol()}, but among several declarators it names the one that holds the node. */
  public String symbolAt(Node node) {
    if (syntax().orElse(null) instanceof FieldDeclaration field) {
      for (VariableDeclarator declarator : field.getVariables()) {
        if (Code.isSame(declarator, node) || declarator.isAncestorOf(node)) {
          return type.symbol() + "." + declarator.getNameAsString();
        }
      }
    }
    return symbol();
  }

  /** The first of its tokens in {@link JavaFile#tokens()}. A file parsed in full spans them all. */
  public int from() {
    return from;
  }

  /** The index after its last token. */
  public int to() {
    return to;
  }

  /** Where its tokens begin, for a member without a syntax tree. */
  public Position begin() {
    return new Position(file.tokens().line(from), file.tokens().column(from));
  }

  /** Its text, for a member without a syntax tree. */
  public String text() {
    return file.tokens().between(from, to);
  }

  /** False only if the name certainly does not occur in it. Parses nothing. */
  public boolean mayMention(String name) {
    return file.parsedInFull() || file.tokens().find(name, from, to) != Tokens.NONE;
  }

  /** As {@link #mayMention(String)}, for any name that the question holds for. */
  public boolean mayMention(WordQuestion question) {
    for (int i = from; i < to; i++) {
      if (file.tokens().isName(i, question)) {
        return true;
      }
    }
    return false;
  }

  /** As {@link #mayMention(String)}, for any name or short string literal that passes a test. */
  public boolean mayMention(Predicate<String> word) {
    Tokens tokens = file.tokens();
    for (int i = from; i < to; i++) {
      if ((tokens.isName(i) || tokens.isString(i)) && word.test(tokens.text(i))) {
        return true;
      }
    }
    return false;
  }

  /** Parses on first use. Empty if JavaParser cannot read this member. */
  public synchronized Optional<BodyDeclaration<?>> syntax() {
    if (!parsed) {
      MemberParser.parse(this).ifPresent(this::adopt);
      parsed = true;
    }
    return Optional.ofNullable(syntax);
  }

  /** What it has that is past a limit, if that is why {@link #syntax} is empty. */
  public Optional<String> tooSlowToParse() {
    return Parsers.tooSlow(file.tokens(), from, to);
  }

  /** Whether {@link #syntax} was asked for, in vain. */
  public synchronized boolean failedToParse() {
    return parsed && syntax == null;
  }

  /** The answer to a question about its syntax tree, worked out once for equal questions. */
  public <T> T remember(Object question, Supplier<T> work) {
    return file.remember(List.of(this, question), work);
  }

  /** Its nodes of one class, outer before inner; none if it cannot be parsed. */
  public synchronized <T> List<T> findAll(Class<T> nodeClass) {
    List<T> found = new ArrayList<>();
    if (syntax().isPresent()) {
      for (Node node : nodes) {
        if (nodeClass.isInstance(node)) {
          found.add(nodeClass.cast(node));
        }
      }
    }
    return found;
  }

  synchronized void adopt(BodyDeclaration<?> declaration) {
    declaration.setParentNode(null);
    declaration.setData(OWNER, this);
    syntax = declaration;
    nodes = Code.descendants(declaration);
    file.workspace().ifPresent(keeper -> keeper.noteParsed(nodes.size()));

    parsed = true;
  }

  @Override
  public String toString() {
    return file.path() + "#" + symbol();
  }

  /** Its own tokens; none if it cannot be parsed. */
  public List<String> tokens() {
    List<String> all = syntax().map(Code::tokens).orElse(List.of());
    return kind == Kind.HEADER && !all.isEmpty() ? withEmptyBody(all) : all;
  }

  /** In a file parsed in full, a type's node still has the tokens of its members. */
  private static List<String> withEmptyBody(List<String> type) {
    int open = type.size() - 1;
    for (int depth = 1; depth > 0; ) {
      String token = type.get(--open);
      depth += token.equals("}") ? 1 : token.equals("{") ? -1 : 0;
    }
    return Stream.concat(type.subList(0, open + 1).stream(), Stream.of("}")).toList();
  }
}
