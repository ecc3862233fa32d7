package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.NameExpr;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Constants;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Updates;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Follows a bound's limit back to the constants, locals and constructions that give it its size.
 */
final class LimitSources {
  private static final int MAX_SOURCES = 3;
  private static final int MAX_HOPS = 4;
  private static final Pattern AMOUNT =
      Pattern.compile(
          "(Atomic)?(Integer|Long)|int|long|short|[dD]ouble|[fF]loat|var|Duration|TimeValue|Instant"
              + "|.*\\[]|.*List<(Integer|Long|Duration)>");

  private final Inquiry inquiry;
  private final List<Citation> citations = new ArrayList<>();
  private final Map<String, CandidateBound.Constant> constants = new LinkedHashMap<>();
  private final List<String> when = new ArrayList<>();

  LimitSources(List<Expression> limits, Inquiry inquiry) {
    this.inquiry = inquiry;
    limits.forEach(limit -> follow(limit, MAX_HOPS));
  }

  /** The code between the constants and the bound. */
  List<Citation> citations() {
    return citations;
  }

  List<CandidateBound.Constant> constants() {
    return List.copyOf(constants.values());
  }

  /** The conditions under which the limit is not switched off. */
  List<String> when() {
    return when;
  }

  private void follow(Expression limit, int hops) {
    if (Syntax.bare(limit) instanceof ConditionalExpr choice) {
      boolean off = isEndless(choice.getThenExpr());
      if (off || isEndless(choice.getElseExpr())) {
        when.add(Term.spell(choice.getCondition(), !off));
      }
    }
    for (Expression name :
        hops == 0 ? List.<Expression>of() : Branches.within(limit, Expression.class)) {
      Node declaration =
          name.isFieldAccessExpr() || name.isNameExpr()
              ? inquiry.declarations().variable(name).orElse(null)
              : null;
      if (declaration == null
          || !AMOUNT.matcher(Variable.declaredBy(declaration).typeName()).matches()) {
        continue;
      }
      List<Expression> sources =
          declaration instanceof Parameter parameter
              ? passedFor(parameter)
              : givenTo((VariableDeclarator) declaration, name);
      sources.forEach(source -> follow(source, hops - 1));
    }
  }

  static boolean isEndless(Expression value) {
    return Syntax.mentions(value, name -> name.matches("MAX_VALUE|MAX|POSITIVE_INFINITY|FOREVER"))
        && !value.isNameExpr()
        && !value.isConditionalExpr()
        && Branches.within(value, NameExpr.class).stream().allMatch(Syntax::isTypeName);
  }

  private List<Expression> givenTo(VariableDeclarator declarator, Expression use) {
    Variable variable = Variable.declaredBy(declarator);
    List<Expression> values = Updates.assignedValues(variable);
    Optional<Expression> only = declarator.getInitializer().filter(first -> values.size() == 1);
    if (variable.kind() == Variable.Kind.LOCAL) {
      if (only.isEmpty() || Clocks.isReading(Syntax.nameOf(only.get()))) {
        return List.of();
      }
      SiteNodes.cite(declarator).ifPresent(citations::add);
      return values;
    }
    if (only.isPresent()) {
      String value = inquiry.forecaster().valueOf(use).orElseGet(() -> Code.text(only.get()));
      SiteNodes.cite(declarator)
          .ifPresent(
              at ->
                  constants.putIfAbsent(
                      variable.name(), new CandidateBound.Constant(variable.name(), value, at)));
      return values;
    }
    List<Expression> shown = values.stream().limit(MAX_SOURCES).toList();
    for (Expression value : shown) {
      // Nothing else ties the field to the argument or the setting that it is given.
      SiteNodes.cite(value.getParentNode().orElseThrow()).ifPresent(citations::add);
      if (Variable.of(value).filter(source -> source.kind() == Variable.Kind.PARAMETER).isEmpty()) {
        inquiry.note(
            Topic.LIMIT,
            variable.name() + " is given a value",
            value.getParentNode().orElseThrow());
      }
    }
    return shown;
  }

  /** The one call that passes a limit is a part of the bound. Of several, some are only shown. */
  private List<Expression> passedFor(Parameter parameter) {
    if (!(Syntax.parent(parameter) instanceof CallableDeclaration<?> callee)) {
      return List.of();
    }
    List<Callers.Call> calls = inquiry.callersOf(callee).calls();
    String name = parameter.getNameAsString();
    if (calls.isEmpty()) {
      String text =
          name
              + " is a parameter of "
              + Member.of(callee).symbol()
              + ", and no call of it was found";
      inquiry.note(Topic.LIMIT, text, parameter, "");
    }
    for (Callers.Call call : calls.subList(0, calls.size() > MAX_SOURCES ? 1 : calls.size())) {
      call.argumentFor(parameter)
          .filter(argument -> calls.size() > MAX_SOURCES || !Code.text(argument).equals(name))
          .ifPresent(argument -> notePassed(name, argument, call, calls.size()));
    }
    if (calls.size() != 1 || calls.get(0).byNameAlone()) {
      return List.of();
    }
    List<Expression> argument = calls.get(0).argumentFor(parameter).stream().toList();
    if (argument.stream().anyMatch(Constants::isConstant)) {
      SiteNodes.cite(calls.get(0).node()).ifPresent(citations::add);
    }
    return argument;
  }

  private void notePassed(String name, Expression argument, Callers.Call call, int calls) {
    String value =
        inquiry
            .forecaster()
            .valueOf(argument)
            .filter(known -> !argument.isLiteralExpr())
            .map(known -> ", which is " + known)
            .orElse("");
    String among = calls > 1 ? " by one of " + calls + " calls" : "";
    String doubt = call.byNameAlone() ? Route.DOUBT : "";
    inquiry.note(
        Topic.LIMIT, name + " is passed" + among + doubt, argument, Code.text(argument) + value);
  }
}
