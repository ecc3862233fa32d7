package dev.retrycensus.checker.explain;

import com.github.javaparser.Position;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchStmt;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.java.cite.CodeWitness;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Language;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Witness;
import java.util.List;
import java.util.Optional;

/** Leads from a site, which is plain data, back to its syntax. */
final class SiteNodes {
  private SiteNodes() {}

  /** The construct; empty for a site in a config file or in a member that cannot be parsed. */
  static Optional<Node> find(Workspace workspace, Site site) {
    Position at = new Position(site.line(), site.column());
    Node found = null;
    for (Member member : members(workspace, site)) {
      for (Node node : member.findAll(Node.class)) {
        boolean fits =
            site.family() == Family.RETRY_LOOP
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
  static List<Member> members(Workspace workspace, Site site) {
    String name = site.symbol().substring(site.symbol().lastIndexOf('.') + 1);
    return workspace.tree().find(site.path()).stream()
        .filter(file -> file.language() == Language.JAVA)
        .flatMap(file -> workspace.java(file).members().stream())
        .filter(member -> member.symbol().equals(site.symbol()) || member.names().contains(name))
        .toList();
  }

  /** The statement, annotation or field around a node; of an if or a loop, only the header. */
  static Node statementOf(Node node) {
    Node outer = node;
    while (!(outer instanceof Statement) && outer.hasParentNode()) {
      Node parent = outer.getParentNode().orElseThrow();
      boolean compound =
          parent instanceof IfStmt || Syntax.isLoop(parent) || parent instanceof SwitchStmt;
      if (compound || parent instanceof CallableDeclaration || parent instanceof TypeDeclaration) {
        break;
      }
      outer = parent;
    }
    return outer;
  }

  /** Cites the node, or else the smallest piece around it that can be cited. */
  static Optional<Citation> cite(Node node) {
    for (Node outer = node; outer != null; outer = Syntax.parent(outer)) {
      Optional<Witness> witness = CodeWitness.citing(outer);
      if (witness.isPresent()) {
        return Optional.of(
            new Citation(witness.get(), Member.of(node).file().path(), Syntax.begin(outer).line));
      }
    }
    return Optional.empty();
  }
}
