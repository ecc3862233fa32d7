package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.facts.CandidateBound;
import dev.retrycensus.checker.facts.Citation;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.cite.Citations;
import dev.retrycensus.checker.java.cite.NamedConstants;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Follows a bound's limit back through the locals, fields and calls that give it its size. */
final class LimitSources extends Search {
  private static final int MAX_SOURCES = 3;
  private static final int MAX_HOPS = 4;

  private final List<Citation> citations = new ArrayList<>();
  private final Map<String, CandidateBound.Constant> constants = new LinkedHashMap<>();
  private final List<String> when = new ArrayList<>();

  LimitSources(List<Expression> limits) {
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
      boolean off = Program.isEndless(choice.getThenExpr());
      if (off || Program.isEndless(choice.getElseExpr())) {
        when.add(Term.spell(choice.getCondition(), !off));
      }
    }
    for (Expression name :
        hops == 0 ? List.<Expression>of() : Branches.within(limit, Expression.class)) {
      Variable variable =
          Code.isSame(Syntax.bare(name), name) ? Program.variable(name).orElse(null) : null;
      if (variable != null
          && variable.declaration().isPresent()
          && TypeNames.isAmount(variable.typeName())) {
        List<Expression> sources =
            variable.declaration().get() instanceof Parameter parameter
                ? passedFor(parameter, variable)
                : givenTo(variable);
        sources.forEach(source -> follow(source, hops - 1));
      }
    }
  }

  private List<Expression> givenTo(Variable variable) {
    List<Expression> values = variable.values();
    Node declaration = variable.declaration().orElseThrow();
    if (variable.kind() == Variable.Kind.LOCAL) {
      if (values.size() != 1
          || variable.initializer().filter(only -> !Names.isClock(Syntax.nameOf(only))).isEmpty()) {
        return List.of();
      }
      Citations.of(declaration).ifPresent(citations::add);
    } else if (NamedConstants.isPinned(variable)) {
      Citations.of(declaration)
          .ifPresent(
              at ->
                  constants.putIfAbsent(
                      variable.name(),
                      new CandidateBound.Constant(
                          variable.name(), valueOf(variable.initializer().orElseThrow()), at)));
    } else {
      values = values.stream().limit(MAX_SOURCES).toList();
      for (Expression value : values) {
        // Nothing else ties the field to the argument or the setting that it is given.
        Node assignment = value.getParentNode().orElseThrow();
        Citations.of(assignment).ifPresent(citations::add);
        if (Program.variable(value)
            .filter(source -> source.kind() == Variable.Kind.PARAMETER)
            .isEmpty()) {
          note(Topic.LIMIT, variable.name() + " is given a value", assignment);
        }
      }
    }
    return values;
  }

  /** The one call that passes a limit is a part of the bound. Of several, some are only shown. */
  private List<Expression> passedFor(Parameter parameter, Variable variable) {
    if (!(Syntax.parent(parameter) instanceof CallableDeclaration<?>)) {
      return List.of();
    }
    List<Callers.Call> calls = variable.callers().calls();
    String name = variable.name();
    if (calls.isEmpty()) {
      note(
          Topic.LIMIT,
          name + " is a parameter of " + variable.home().symbol() + ", and no call of it was found",
          parameter,
          "");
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
    if (argument.stream().anyMatch(Program::isConstant)) {
      Citations.of(calls.get(0).node()).ifPresent(citations::add);
    }
    return argument;
  }

  private void notePassed(String name, Expression argument, Callers.Call call, int calls) {
    String value =
        argument.isLiteralExpr() || Program.constant(argument).isEmpty()
            ? ""
            : ", which is " + valueOf(argument);
    String among = calls > 1 ? " by one of " + calls + " calls" : "";
    note(
        Topic.LIMIT,
        name + " is passed" + among + (call.byNameAlone() ? Route.DOUBT : ""),
        argument,
        Code.text(argument) + value);
  }

  private static String valueOf(Expression code) {
    return Program.constant(code).map(Units::show).orElseGet(() -> Code.text(code));
  }
}
