package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.java.eval.Driver;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Constants;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Updates;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Writes;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.registry.Lifetime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Where a counter comes from, grows and is reset, and what that suggests of its lifetime. */
final class CounterStory {
  private final Inquiry inquiry;
  private final Storage storage;
  private final Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Suggestion> suggestions = new ArrayList<>();
  private final List<Source> sources = new ArrayList<>();

  /** A variable or getter that holds the counter on its way to the site. */
  record Source(Expression mention, Route route) {}

  CounterStory(Expression counter, Inquiry inquiry, Workspace workspace) {
    this.inquiry = inquiry;
    this.storage = new Storage(workspace);
    trace(counter, Route.HERE);
  }

  /** The site's own mention first. */
  List<Source> sources() {
    return sources;
  }

  Set<String> names() {
    return sources.stream()
        .map(source -> Syntax.nameOf(source.mention()))
        .collect(Collectors.toSet());
  }

  /** Whether the count starts within the site's own member, so that no caller can limit it. */
  boolean isOwn() {
    return sources.stream()
        .allMatch(
            source ->
                Variable.of(source.mention())
                    .filter(v -> v.kind() == Variable.Kind.LOCAL)
                    .isPresent());
  }

  Suggestion suggestion() {
    if (suggestions.isEmpty()) {
      return new Suggestion(null, "the counter could not be followed to its start");
    }
    Suggestion first = suggestions.get(0);
    return suggestions.stream().allMatch(other -> other.lifetime() == first.lifetime())
        ? first
        : new Suggestion(Lifetime.CALLER_DEFINED, "its callers keep the counter in different ways");
  }

  private void trace(Expression counter, Route route) {
    Node declaration = inquiry.declarations().variable(counter).orElse(counter);
    if (!seen.add(declaration)) {
      return;
    }
    sources.add(new Source(counter, route));
    if (counter instanceof MethodCallExpr getter) {
      ofGetter(getter, route);
    } else if (declaration instanceof Parameter parameter) {
      ofParameter(parameter, route);
    } else if (declaration instanceof VariableDeclarator declarator) {
      ofVariable(declarator, counter, route);
    } else {
      suggestions.add(new Suggestion(null, Code.text(counter) + " is declared outside this tree"));
    }
  }

  private void ofVariable(VariableDeclarator declarator, Expression use, Route route) {
    Variable variable = Variable.declaredBy(declarator);
    String name = variable.name();
    if (variable.kind() == Variable.Kind.FIELD) {
      note(name + " is a field", declarator, route);
      changes(variable, route);
      boolean own = !(use instanceof FieldAccessExpr access) || access.getScope().isThisExpr();
      suggestions.add(storage.ofField(name, declarator, own));
      return;
    }
    Optional<Expression> source = variable.initializer().flatMap(Driver::counterIn);
    boolean starts =
        source.isEmpty()
            || (!Writes.to(variable).isEmpty()
                && !Counting.of(source.get()).atLeast(Counting.MAYBE));
    note(
        name + (starts ? " starts here" : " is taken from " + Code.text(source.orElseThrow())),
        declarator,
        route);
    changes(variable, route);
    if (starts) {
      suggestions.add(
          new Suggestion(
              Lifetime.IN_CYCLE,
              name
                  + " is a local of "
                  + Member.of(declarator).symbol()
                  + ", and starts afresh with each call"));
    } else {
      trace(source.orElseThrow(), route);
    }
  }

  private void ofParameter(Parameter parameter, Route route) {
    String name = parameter.getNameAsString();
    Node owner = Syntax.parent(parameter);
    if (owner instanceof RecordDeclaration) {
      note(name + " is a component of " + Member.of(parameter).symbol(), parameter, route);
      suggestions.add(storage.ofField(name, parameter, false));
      return;
    }
    Variable variable = Variable.declaredBy(parameter);
    changes(variable, route);
    List<Callers.Call> calls =
        owner instanceof CallableDeclaration<?> callee
            ? inquiry.callersOf(callee).calls()
            : List.of();
    if (!(owner instanceof CallableDeclaration<?> callee) || calls.isEmpty()) {
      note(name + " is a parameter, and no call that passes it was found", parameter, route);
      boolean open =
          owner instanceof CallableDeclaration<?> method
              && (method.isPublic() || method.isProtected());
      suggestions.add(
          new Suggestion(
              open ? Lifetime.CALLER_DEFINED : null,
              name + " comes from a caller that was not found in this tree"));
      return;
    }
    if (!route.goesOn()) {
      suggestions.add(new Suggestion(null, name + " comes from further away than explain looks"));
    }
    inquiry.forEachCaller(
        parameter,
        route,
        (call, next) ->
            new Callers.Call(call, false)
                .argumentFor(parameter)
                .ifPresent(
                    argument -> {
                      note(
                          name + " is passed to " + callee.getName(),
                          call,
                          new Route(next.hops(), next.byNameAlone(), route.caller()));
                      Driver.counterIn(argument)
                          .ifPresentOrElse(
                              source -> trace(source, next),
                              () ->
                                  suggestions.add(
                                      new Suggestion(
                                          Lifetime.IN_CYCLE,
                                          name
                                              + " starts at "
                                              + Code.text(argument)
                                              + " in "
                                              + Member.of(call).symbol())));
                    }));
  }

  private void ofGetter(MethodCallExpr getter, Route route) {
    String name = getter.getNameAsString();
    String setter = name.replaceFirst("^get", "set");
    note("it is read through " + name, getter, route);
    for (MethodCallExpr call : Member.of(getter).findAll(MethodCallExpr.class)) {
      if (!setter.equals(name) && call.getNameAsString().equals(setter)) {
        note("it is set", call, route);
      }
    }
    String property =
        name.matches("get[A-Z].*")
            ? Character.toLowerCase(name.charAt(3)) + name.substring(4)
            : name;
    Optional<Node> field =
        getter
            .getScope()
            .flatMap(inquiry.declarations()::typeOf)
            .flatMap(type -> inquiry.declarations().field(type, property));
    suggestions.add(
        field
            .map(found -> storage.ofField(property, found, false))
            .orElse(
                new Suggestion(
                    null,
                    "whether " + Code.text(getter) + " survives a restart depends on its object")));
  }

  private void changes(Variable variable, Route route) {
    for (Expression write : Writes.to(variable)) {
      String where = variable.outlivesCall() ? " in " + Member.of(write).name() : "";
      note(variable.name() + " " + effect(write, variable) + where, write, route);
    }
  }

  private static String effect(Expression write, Variable variable) {
    Expression value = null;
    if (write instanceof AssignExpr assignment) {
      if (assignment.getOperator().asString().matches("(\\*|\\+|<<)=")) {
        return "grows";
      }
      value = assignment.getOperator() == AssignExpr.Operator.ASSIGN ? assignment.getValue() : null;
    } else if (write instanceof MethodCallExpr call && call.getNameAsString().equals("set")) {
      value = call.getArguments().getFirst().orElse(null);
    }
    if (value == null || Syntax.mentions(value, variable.name()::equals)) {
      return Updates.increments(variable).stream().anyMatch(step -> Code.isSame(step, write))
          ? "grows"
          : "changes";
    }
    if (Member.of(write).kind() == Member.Kind.CONSTRUCTOR) {
      return "starts";
    }
    boolean first =
        Constants.valueOf(value).orElse(2) <= 1
            || variable.initializer().equals(Optional.of(value));
    return first ? "is reset" : "is set";
  }

  private void note(String text, Node code, Route route) {
    // Of a method with several callers, the calls say enough.
    if (route.caller() != null) {
      return;
    }
    inquiry.note(Topic.COUNTER, text + (route.byNameAlone() ? Route.DOUBT : ""), code);
  }
}
