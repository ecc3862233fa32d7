package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Guard;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Finds the limits on a site's counter in other methods of its file. A strategy often has one
 * method for the delay and one for whether to retry, and neither calls the other.
 */
final class SiblingLimits {
  private SiblingLimits() {}

  static void judge(Node site, Counter counter, GuardBounds bounds) {
    List<Counter.Source> sources = counter.sources();
    for (Counter.Source source : sources) {
      Expression mention = source.mention();
      Member home = Member.of(mention);
      Variable.Kind kind =
          Program.variable(mention).map(Variable::kind).orElse(Variable.Kind.FOREIGN);
      boolean passedOn = kind == Variable.Kind.PARAMETER && sources.size() > 1;
      if (kind == Variable.Kind.LOCAL
          || Program.isConstant(mention)
          || passedOn
          || source.route().caller() != null) {
        continue;
      }
      String plain = Names.property(Syntax.nameOf(mention));
      Predicate<String> same = name -> Names.property(name).equals(plain);
      Route route = kind == Variable.Kind.FIELD ? source.route() : source.route().byName();
      for (Member sibling : home.file().members()) {
        if (!sibling.equals(Member.of(site))
            && sibling.mayMention(same)
            && sibling.syntax().orElse(null) instanceof MethodDeclaration method
            && (kind != Variable.Kind.PARAMETER || answersFor(method, home, plain))) {
          limitsIn(method, same).forEach(guard -> bounds.judgeCount(guard, route.last()));
        }
      }
    }
  }

  /** Whether it says yes or no, in the same type, for a parameter of the same name. */
  private static boolean answersFor(MethodDeclaration method, Member home, String counter) {
    return Code.isSame(Member.of(method).type(), home.type())
        && Code.typeOf(method).equals("boolean")
        && method.getParameterByName(counter).isPresent();
  }

  private static List<Guard> limitsIn(MethodDeclaration method, Predicate<String> counter) {
    List<Guard> guards = new ArrayList<>();
    for (IfStmt choice : Branches.within(method, IfStmt.class)) {
      if (Syntax.mentions(choice.getCondition(), counter) && decides(choice, method)) {
        Statement then = choice.getThenStmt();
        boolean allows =
            Branches.last(then) instanceof ReturnStmt exit
                && exit.getExpression().equals(Optional.of(new BooleanLiteralExpr(true)));
        guards.add(
            Branches.leaves(then) && !allows
                ? new Guard(choice.getCondition(), false, choice, then, null, List.of(), null)
                : Guard.around(
                    choice.getCondition(), true, choice.getElseStmt().orElse(null), null));
      }
    }
    List<String> asked = List.of(method.getName() + " is asked before each retry");
    for (ReturnStmt exit : Branches.within(method, ReturnStmt.class)) {
      // Whether true means "go on" or "give up" shows in the comparison alone.
      for (boolean goesOn : List.of(true, false)) {
        exit.getExpression()
            .filter(answer -> Syntax.mentions(answer, counter))
            .ifPresent(
                answer -> guards.add(new Guard(answer, goesOn, null, null, null, asked, null)));
      }
    }
    return guards;
  }

  /** An if that only keeps the counter from growing stops no retry. */
  private static boolean decides(IfStmt choice, MethodDeclaration method) {
    return CounterClamps.givesUp(choice)
        || (Branches.leaves(choice.getThenStmt()) && !method.getType().isVoidType());
  }
}
