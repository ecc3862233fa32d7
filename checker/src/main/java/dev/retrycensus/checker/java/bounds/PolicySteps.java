package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.java.cite.Places;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.lower.JavaProgram;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.normal.Argument;
import dev.retrycensus.checker.normal.NormalForm;
import dev.retrycensus.checker.source.Configuration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Adds a named step to a normal form, with the values of its arguments. */
record PolicySteps(NormalForm form, Places places, Configuration configuration) {

  void addValues(String name, List<Expression> arguments) {
    add(name, arguments, true);
  }

  void add(String name, List<Expression> arguments, boolean isOrdered) {
    form.addStep(
        name,
        arguments.stream()
            .flatMap(
                code ->
                    code instanceof ArrayInitializerExpr items
                        ? items.getValues().stream()
                        : Stream.of(code))
            .flatMap(this::argumentsFor)
            .toList(),
        isOrdered);
  }

  /** A text such as {@code ${retry.max:3}} comes with the values of its keys. */
  private Stream<Argument> argumentsFor(Expression code) {
    List<Span> spelled =
        Stream.<Node>concat(
                Stream.of(code), Program.variable(code).flatMap(Variable::declaration).stream())
            .<Span>map(NodeSpan::new)
            .toList();
    if (code instanceof ClassExpr type) {
      return Stream.of(
          new Argument.Constant(
              new Symbol(TypeName.of(type.getType()).simple() + ".class"), spelled));
    }
    Object constant = Program.constant(code).orElse(null);
    if (constant instanceof String text && text.contains("${")) {
      List<Configuration.Entry> entries = new ArrayList<>();
      configuration.resolve(text, Member.of(code).file().path(), "", entries);
      entries.forEach(entry -> places.add(entry.path(), entry.line(), entry.key() + entry.value()));
      return Stream.concat(
              Stream.of(text),
              entries.stream().map(entry -> Configuration.normalValue(entry.value())).sorted())
          .map(value -> new Argument.Constant(value, spelled));
    }
    return Stream.of(
        JavaProgram.pointOf(code)
            .filter(point -> point.span().equals(new NodeSpan(code)))
            .<Argument>map(Argument.Computed::new)
            .orElseGet(
                () ->
                    new Argument.Constant(
                        constant != null
                            ? constant
                            : new Symbol(code.isAnnotationExpr() ? "" : Syntax.nameOf(code)),
                        spelled)));
  }
}
