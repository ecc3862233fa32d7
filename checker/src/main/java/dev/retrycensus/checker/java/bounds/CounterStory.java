package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Fact.Topic;
import dev.retrycensus.checker.facts.Suggestion;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Route;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.registry.Lifetime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says where a counter comes from, grows and is reset, and what that suggests of its lifetime. */
final class CounterStory extends Search {
  private final List<Suggestion> suggestions = new ArrayList<>();

  CounterStory(Counter counter) {
    for (Counter.Source source : counter.sources()) {
      tell(source);
      if (source.variable().filter(CounterStory::countsDown).isPresent()) {
        break;
      }
    }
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

  private void tell(Counter.Source source) {
    Expression mention = source.mention();
    Callers.Call call = source.passedBy();
    if (call != null && source.route().hops() == 1) {
      note(
          Topic.COUNTER,
          "it is passed to "
              + Calls.calledName(call.node())
              + (call.byNameAlone() ? Route.DOUBT : ""),
          call.node());
    }
    Variable variable = source.variable().orElse(null);
    if (mention instanceof MethodCallExpr getter) {
      ofGetter(getter, source);
    } else if (variable == null || Program.isConstant(mention)) {
      suggest(
          Lifetime.IN_CYCLE,
          "the count starts at " + Code.text(mention) + " in " + Member.of(mention).symbol());
    } else if (variable.declaration().isEmpty()) {
      suggest(null, Code.text(mention) + " is declared outside this tree");
    } else {
      ofVariable(variable, variable.declaration().get(), source);
      for (Write write : variable.writes()) {
        String where = variable.outlivesCall() ? " in " + Member.of(write.code()).name() : "";
        say(variable.name() + " " + effect(write, variable) + where, write.code(), source);
      }
    }
  }

  private void ofVariable(Variable variable, Node declaration, Counter.Source source) {
    String name = variable.name();
    if (variable.kind() == Variable.Kind.FIELD) {
      boolean component = declaration instanceof Parameter;
      say(
          name + (component ? " is a component of " + variable.home().symbol() : " is a field"),
          declaration,
          source);
      boolean own =
          !(source.mention() instanceof FieldAccessExpr access) || access.getScope().isThisExpr();
      suggestions.add(Storage.ofField(variable, own && !component));
    } else if (variable.kind() == Variable.Kind.LOCAL) {
      say(
          name + (source.isStart() ? " starts here" : " is taken from another count"),
          declaration,
          source);
      if (source.isStart() || countsDown(variable)) {
        suggest(
            Lifetime.IN_CYCLE,
            name
                + " is a local of "
                + variable.home().symbol()
                + ", and starts afresh with each call");
      }
    } else if (variable.callers().calls().isEmpty()) {
      say(name + " is a parameter, and no call that passes it was found", declaration, source);
      boolean open =
          Syntax.parent(declaration) instanceof CallableDeclaration<?> method
              && (method.isPublic() || method.isProtected());
      suggest(
          open ? Lifetime.CALLER_DEFINED : null,
          name + " comes from a caller that was not found in this tree");
    } else if (source.isStart()) {
      suggest(null, name + " comes from further away than explain looks");
    }
  }

  private void ofGetter(MethodCallExpr getter, Counter.Source source) {
    String name = getter.getNameAsString();
    say("it is read through " + name, getter, source);
    for (MethodCallExpr call : Member.of(getter).findAll(MethodCallExpr.class)) {
      if (Names.getterFor(call.getNameAsString()).equals(name)) {
        say("it is set", call, source);
      }
    }
    suggestions.add(
        Program.property(getter)
            .map(field -> Storage.ofField(field, false))
            .orElse(
                new Suggestion(
                    null,
                    "whether " + Code.text(getter) + " survives a restart depends on its object")));
  }

  private static String effect(Write write, Variable variable) {
    Expression value = write.value();
    if (write.kind() != Write.Kind.SET || value == null) {
      boolean enlarges =
          write.code() instanceof AssignExpr assignment
              && assignment.getOperator() != AssignExpr.Operator.ASSIGN
              && Syntax.hasValueOf(assignment, assignment.getValue());
      return write.kind() == Write.Kind.UP || enlarges ? "grows" : "changes";
    }
    if (Member.of(value).kind() == Member.Kind.CONSTRUCTOR) {
      return "starts";
    }
    return (value.isLiteralExpr() && Program.number(value).orElse(2) <= 1)
            || variable.initializer().equals(Optional.of(value))
        ? "is reset"
        : "is set";
  }

  private void suggest(@Nullable Lifetime lifetime, String reason) {
    suggestions.add(new Suggestion(lifetime, reason));
  }

  private void say(String text, Node code, Counter.Source source) {
    // Of a method with several callers, the calls say enough.
    if (source.route().caller() == null) {
      note(Topic.COUNTER, text + (source.route().byNameAlone() ? Route.DOUBT : ""), code);
    }
  }

  /** What such a local starts from is its limit, and no earlier count. */
  private static boolean countsDown(Variable variable) {
    return variable.kind() == Variable.Kind.LOCAL && !variable.writes(Write.Kind.DOWN).isEmpty();
  }
}
