package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.java.eval.Value.Gap;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Units;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;

/** The values that stay the same from one attempt to the next: assumed, or fixed by the code. */
final class Operands {
  private final Assumptions assumptions;
  private final IdentityHashMap<Node, Value> known = new IdentityHashMap<>();
  private final Map<String, String> inputs = new LinkedHashMap<>();
  private final IdentityHashMap<Expression, String> types = new IdentityHashMap<>();
  private final IdentityHashMap<Expression, List<CallableDeclaration<?>>> callees =
      new IdentityHashMap<>();
  private final IdentityHashMap<Expression, String> places = new IdentityHashMap<>();
  private int depth;

  Operands(Assumptions assumptions) {
    this.assumptions = assumptions;
  }

  List<CallableDeclaration<?>> callees(Expression call) {
    return callees.computeIfAbsent(call, Program::callees);
  }

  /** Those that were asked for and have a value, each as {@code name = value}. */
  List<String> inputs() {
    return List.copyOf(inputs.values());
  }

  /** An expression that no attempt changes. */
  Value evaluate(Expression expression) {
    try {
      return new Evaluator(new Attempt(this)).evaluate(expression);
    } catch (ArithmeticException e) {
      return Value.unknown(expression);
    }
  }

  /** A variable, or a call that the forecast cannot run. */
  Value of(Expression operand) {
    Value value = known.get(operand);
    if (value == null) {
      // Until it is worked out, so that definitions which lead in a circle end.
      known.put(operand, missing(operand));
      value = assumed(operand).orElseGet(() -> defined(operand, this::fixedValue));
      known.put(operand, value);
    }
    return value;
  }

  /** What a variable that grows holds before the first attempt. */
  Value initial(Expression variable) {
    boolean unset =
        Program.variable(variable)
            .flatMap(Variable::declaration)
            .filter(at -> Syntax.parent(at) instanceof FieldDeclaration && firstValue(at).isEmpty())
            .isPresent();
    if (unset && typeOf(variable).matches("int|long|double")) {
      Value zero = Value.of(Arithmetic.convert(0, typeOf(variable), lost -> {}));
      return assumed(variable).orElseGet(() -> input(variable, zero, " (Java's default)"));
    }
    return assumed(variable).orElseGet(() -> defined(variable, (use, at) -> firstValue(at)));
  }

  Optional<Value> assumed(Expression operand) {
    return assumptions
        .valueOf(operand, () -> typeOf(operand))
        .map(
            content -> {
              String type = content instanceof Number n ? ", as " + Arithmetic.typeOf(n) : "";
              return input(operand, Value.of(content), " (assumed" + type + ")");
            });
  }

  /** The simple name of its declared type; empty if the tree does not say. */
  String typeOf(Expression operand) {
    return types.computeIfAbsent(
        operand, key -> Program.typeOf(key).map(TypeName::simple).orElse(""));
  }

  /** In an array of longs, the literal 100 is a long. */
  String elementTypeOf(Expression access) {
    return access instanceof ArrayAccessExpr element
        ? typeOf(element.getName()).replace("[]", "")
        : "";
  }

  private Value defined(
      Expression operand, BiFunction<Expression, Node, List<Expression>> sources) {
    List<Expression> definitions =
        Program.variable(operand)
            .flatMap(Variable::declaration)
            .map(at -> sources.apply(operand, at))
            .orElse(List.of());
    depth++;
    Value agreed = null;
    for (Expression definition : definitions) {
      Value value = evaluate(definition);
      if (!value.isKnown()
          || (agreed != null && !Objects.equals(agreed.content(), value.content()))) {
        agreed = value.lacks(Gap.Kind.RANDOM) || value.lacks(Gap.Kind.CLOCK) ? value : null;
        break;
      }
      agreed = value;
    }
    depth--;
    if (agreed == null || !agreed.isKnown()) {
      return agreed == null ? missing(operand) : agreed;
    }
    if (agreed.content() instanceof Number number) {
      agreed = agreed.holding(Arithmetic.convert(number, typeOf(operand), lost -> {}));
    }
    String path = Member.of(definitions.get(0)).file().path();
    String place =
        path.substring(path.lastIndexOf('/') + 1) + ":" + Syntax.begin(definitions.get(0)).line;
    // Of a chain of copies, the first says most.
    places.put(operand, places.getOrDefault(definitions.get(0), place));
    return input(operand, agreed, " (" + places.get(operand) + ")");
  }

  /** The expressions that must agree for the variable to have one value wherever it is read. */
  private List<Expression> fixedValue(Expression use, Node declaration) {
    Variable variable = Variable.declaredBy(declaration);
    if (variable.kind() != Variable.Kind.FIELD) {
      boolean changes =
          variable.writes().stream()
              .map(Write::code)
              .anyMatch(write -> variable.isReadAfter(write, use));
      if (changes) {
        return List.of();
      }
      return declaration instanceof Parameter parameter
          ? passedFor(parameter, false)
          : firstValue(declaration);
    }
    FieldDeclaration field = (FieldDeclaration) declaration.getParentNode().orElseThrow();
    boolean constant =
        field.isFinal() || Member.of(field).type().kind() == TypeOutline.Kind.INTERFACE;
    // An annotation may have a framework set the field, and another file may set an open one.
    if (!constant && !(field.isPrivate() && field.getAnnotations().isEmpty())) {
      return List.of();
    }
    if (constant
        && variable.initializer().isPresent()
        && !variable.typeName().startsWith("Atomic")) {
      return firstValue(declaration);
    }
    boolean set =
        variable.writes().stream().map(Write::code).anyMatch(write -> !isInConstructor(write))
            || (!constant && hasGeneratedSetters(Member.of(field)));
    return set ? List.of() : firstValue(declaration);
  }

  private List<Expression> firstValue(Node declaration) {
    if (declaration instanceof Parameter parameter) {
      return passedFor(parameter, true);
    }
    Variable variable = Variable.declaredBy(declaration);
    if (variable.kind() != Variable.Kind.FIELD) {
      return variable.initializer().stream().toList();
    }
    List<Expression> values = new ArrayList<>(variable.initializer().stream().toList());
    variable.values().stream().filter(Operands::isInConstructor).forEach(values::add);
    return values;
  }

  /** Every call must be seen, and be known to be one, for their arguments to settle the value. */
  private List<Expression> passedFor(Parameter parameter, boolean first) {
    if (!(Syntax.parent(parameter) instanceof CallableDeclaration<?> callee) || depth > 4) {
      return List.of();
    }
    Callers found = Program.callers(callee);
    List<Expression> arguments = new ArrayList<>();
    for (Callers.Call call : found.calls()) {
      Optional<Expression> argument = call.argumentFor(parameter);
      if (call.byNameAlone() || argument.isEmpty() || !found.complete()) {
        return List.of();
      }
      // A method that calls itself with a larger value starts from what the others pass.
      if (!(first && Syntax.contains(callee, call.node()))) {
        arguments.add(argument.get());
      }
    }
    return arguments;
  }

  private static boolean hasGeneratedSetters(Member field) {
    return field.file().refersTo("lombok");
  }

  private static boolean isInConstructor(Node node) {
    return Member.of(node).kind() == Member.Kind.CONSTRUCTOR;
  }

  private Value input(Expression operand, Value value, String source) {
    String name = Assumptions.nameOf(operand);
    Value named = value.in(Units.inName(Syntax.nameOf(operand)));
    if (depth == 0 || source.startsWith(" (assumed")) {
      inputs.putIfAbsent(name, name + " = " + Amounts.show(named) + source);
    }
    return named;
  }

  private static Value missing(Expression operand) {
    String name = Syntax.nameOf(operand);
    Gap.Kind kind = Gap.Kind.OPERAND;
    if (Names.isClock(name) && !Names.isUpperCase(name)) {
      kind = Gap.Kind.CLOCK;
    } else if (Names.isRandom(name)) {
      kind = Gap.Kind.RANDOM;
    }
    return Value.unknown(kind, Assumptions.nameOf(operand)).in(Units.inName(name));
  }
}
