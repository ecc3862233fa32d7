package dev.retrycensus.checker.java.cite;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.checker.source.Settings;
import dev.retrycensus.checker.source.SourceFile;
import dev.retrycensus.checker.source.SourceText;
import dev.retrycensus.registry.Witness;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Internal: the witness that a reviewer means by pointing at a line. */
public final class LineCitation {
  /** Anything longer holds much that has no bearing on a bound, and breaks with each edit. */
  private static final int LONGEST_CODE = 400;

  private LineCitation() {}

  /** A guard whole, a loop's condition, a statement, a setting, or the line itself. */
  public static Optional<Witness> at(Workspace workspace, SourceFile file, int line) {
    if (file.language() == Language.JAVA) {
      return inJava(nodesAround(workspace.java(file), line), line);
    }
    SourceText text = file.read();
    if (file.language().isConfig()) {
      return Settings.read(file.path(), text).settings().stream()
          .filter(setting -> setting.line() == line)
          .findFirst()
          .map(setting -> Witness.code(file.path(), setting.key() + "=" + setting.value()));
    }
    return line < 1 || line > text.lineCount() || text.line(line).isBlank()
        ? Optional.empty()
        : Optional.of(Witness.code(file.path(), text.line(line).strip()));
  }

  /** The member that holds the line or, outside Java, the file. */
  public static Optional<Ref> placeOf(Workspace workspace, SourceFile file, int line) {
    if (file.language() != Language.JAVA) {
      return Optional.of(new Ref(file.path(), null));
    }
    return nodesAround(workspace.java(file), line).stream()
        .reduce((outer, inner) -> inner)
        .map(node -> new Ref(file.path(), Member.of(node).symbolAt(node)));
  }

  private static List<Node> nodesAround(JavaFile file, int line) {
    int start =
        file.members().stream()
            .mapToInt(member -> member.begin().line)
            .filter(begin -> begin < line)
            .max()
            .orElse(line);
    return file.members().stream()
        .filter(member -> member.begin().line == start || member.begin().line == line)
        .flatMap(member -> member.findAll(Node.class).stream())
        .filter(node -> node.getRange().isPresent())
        .filter(node -> Syntax.begin(node).line <= line && line <= Syntax.end(node).line)
        .toList();
  }

  private static Optional<Witness> inJava(List<Node> nodes, int line) {
    Stream<Node> starting = nodes.stream().filter(node -> Syntax.begin(node).line == line);
    Stream<Node> continuing =
        nodes.stream()
            .filter(node -> Syntax.begin(node).line < line && !(node instanceof Statement))
            .sorted(Comparator.comparing(Syntax::begin).reversed());
    return Stream.concat(starting, continuing)
        .map(node -> node instanceof ForStmt loop ? conditionOf(loop) : node)
        .filter(LineCitation::isWorthCiting)
        .flatMap(node -> CodeWitness.citing(node).stream())
        .findFirst();
  }

  private static Node conditionOf(ForStmt loop) {
    return loop.getCompare().isPresent() ? loop.getCompare().get() : loop;
  }

  /** A declaration is passed over for its declarator, since that is how a constant is pinned. */
  private static boolean isWorthCiting(Node node) {
    boolean wrapper =
        node instanceof Statement statement
            ? !(statement.isIfStmt()
                || statement.isReturnStmt()
                || statement.isThrowStmt()
                || statement.isYieldStmt()
                || statement.isExplicitConstructorInvocationStmt())
            : node instanceof FieldDeclaration || node instanceof VariableDeclarationExpr;
    return !wrapper && Code.text(node).length() <= LONGEST_CODE;
  }
}
