package dev.retrycensus.checker.java.cite;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.TextBlockLiteralExpr;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.registry.Witness;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The one rule for which declarations a witness is pinned to, so that a new value fails the check.
 */
public final class NamedConstants {
  private NamedConstants() {}

  /**
   * Whether the variable keeps its first value, and that is a constant or an amount made of
   * numbers. Loggers, locks and messages set no limit, and a pin on them would only be noise.
   */
  public static boolean isPinned(Variable variable) {
    Expression value = variable.initializer().orElse(null);
    if (value == null || (!variable.isFinalField() && !variable.writes().isEmpty())) {
      return false;
    }
    List<Node> parts = Code.descendants(value);
    boolean setting =
        variable.kind() == Variable.Kind.FIELD
            && (Names.isUpperCase(variable.name())
                || (TypeNames.isAmount(variable.typeName()) && variable.writes().isEmpty()));
    return parts.stream().noneMatch(NamedConstants::isProse)
        && (Program.isConstant(value)
            || (setting && parts.stream().anyMatch(NamedConstants::isNumber)));
  }

  /** The pins of the constants that the witness's code names, and of those that they name. */
  public static List<Witness> namedBy(Witness witness, Workspace workspace) {
    Set<Witness> pins = new LinkedHashSet<>();
    Deque<Node> pending = new ArrayDeque<>(CodeWitness.cited(witness, workspace));
    while (!pending.isEmpty()) {
      Node code = pending.remove();
      for (Node node : Code.descendants(code)) {
        Node constant =
            node instanceof Expression name
                ? Program.variable(name)
                    .filter(NamedConstants::isPinned)
                    .flatMap(Variable::declaration)
                    .orElse(null)
                : null;
        if (constant != null
            && !Syntax.contains(code, constant)
            && CodeWitness.citing(constant).filter(pins::add).isPresent()) {
          pending.add(constant);
        }
      }
    }
    pins.remove(witness);
    return List.copyOf(pins);
  }

  /** The declaration of the field that a ref names, as it reads today. */
  public static Optional<Witness> declarationOf(String name, String ref, JavaFile file) {
    return file.declaring(Member.Kind.FIELD, name).stream()
        .flatMap(
            field ->
                Program.field(TypeName.declaring(field), name)
                    .flatMap(Variable::declaration)
                    .flatMap(CodeWitness::citing)
                    .stream())
        .filter(pin -> pin.ref().equals(ref))
        .findFirst();
  }

  private static boolean isProse(Node node) {
    return node instanceof TextBlockLiteralExpr
        || (node instanceof StringLiteralExpr text && text.getValue().contains(" "));
  }

  private static boolean isNumber(Node node) {
    return node instanceof LiteralExpr literal && Program.number(literal).isPresent();
  }
}
