package dev.retrycensus.checker.java.detect;

import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.registry.Family;
import java.util.List;
import java.util.Optional;

/** Leads from a site, which is plain data, back to its syntax. */
public final class SiteNodes {
  private SiteNodes() {}

  /** The construct; empty for a site in a config file or in a member that cannot be parsed. */
  public static Optional<Node> find(Workspace workspace, Construct site) {
    Position at = new Position(site.line(), site.column());
    Node found = null;
    for (Member member : members(workspace, site)) {
      for (Node node : member.findAll(Node.class)) {
        boolean fits =
            (site.form().family() == Family.RETRY_LOOP && !site.form().reenters())
                ? Syntax.isLoop(node)
                : node instanceof Expression || (node instanceof Statement && found == null);
        if (fits
            && node.getRange().filter(range -> range.contains(at)).isPresent()
            && Match.anchor(node).equals(at)
            && !(found instanceof Expression outer && isConstruct(outer))) {
          found = node;
        }
      }
    }
    return Optional.ofNullable(found);
  }

  /** Several nodes may begin at one place; of {@code Type.CONSTANT} it is the whole. */
  private static boolean isConstruct(Expression node) {
    return !node.isVariableDeclarationExpr() && !node.isLambdaExpr();
  }

  /** The members that carry the site's symbol. Parses nothing. */
  public static List<Member> members(Workspace workspace, Construct site) {
    String name = site.symbol().substring(site.symbol().lastIndexOf('.') + 1);
    return workspace.tree().find(site.path()).stream()
        .filter(file -> file.language() == Language.JAVA)
        .flatMap(file -> workspace.java(file).members().stream())
        .filter(member -> member.symbol().equals(site.symbol()) || member.names().contains(name))
        .toList();
  }

  /** Whether the statement that holds a site has a part on this line. */
  public static boolean statementSpans(Workspace workspace, Construct site, int line) {
    return find(workspace, site)
        .map(Branches::statementOf)
        .filter(node -> Syntax.begin(node).line <= line && line <= Syntax.end(node).line)
        .isPresent();
  }
}
