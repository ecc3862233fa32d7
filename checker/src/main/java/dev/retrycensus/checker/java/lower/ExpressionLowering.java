package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.expr.TextBlockLiteralExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithArguments;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.BodyBuilder;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Expression.Binary;
import dev.retrycensus.checker.ir.Expression.Convert;
import dev.retrycensus.checker.ir.Expression.Copy;
import dev.retrycensus.checker.ir.Expression.InstanceOf;
import dev.retrycensus.checker.ir.Expression.Lambda;
import dev.retrycensus.checker.ir.Expression.NewArray;
import dev.retrycensus.checker.ir.Expression.Reference;
import dev.retrycensus.checker.ir.Expression.This;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lowers expressions. Each gets an instruction of its own, even a name, so that the value of any
 * can be watched.
 */
final class ExpressionLowering {
  private final Lowering lowering;
  private final BodyBuilder code;
  private final NameLowering names;

  ExpressionLowering(Lowering lowering) {
    this.lowering = lowering;
    this.code = lowering.code;
    names = new NameLowering(lowering);
  }

  List<Local> values(List<Expression> expressions) {
    return expressions.stream().map(this::value).toList();
  }

  Local value(Expression expression) {
    Span span = new NodeSpan(expression);
    if (expression instanceof LiteralExpr literal) {
      return code.constant(literal(literal), span);
    } else if (expression instanceof EnclosedExpr enclosed) {
      return code.compute(new Copy(value(enclosed.getInner())), span);
    } else if (expression.isNameExpr()
        || expression.isFieldAccessExpr()
        || expression.isArrayAccessExpr()) {
      return names.place(expression, span).read().get();
    } else if (expression instanceof MethodCallExpr call) {
      Local receiver = call.getScope().map(names::receiver).orElse(null);
      return code.call(new JavaCallee(call), receiver, values(call.getArguments()), span);
    } else if (isLogical(expression) || hasPattern(expression)) {
      Span part = new NodeSpan(expression, false);
      return choose(
          expression, () -> code.constant(true, part), () -> code.constant(false, part), span);
    } else if (expression instanceof BinaryExpr binary) {
      Local left = value(binary.getLeft());
      return binary(binary.getOperator(), left, value(binary.getRight()), span);
    } else if (expression instanceof UnaryExpr unary) {
      return unary(unary, span);
    } else if (expression instanceof AssignExpr assignment) {
      return assign(assignment, span);
    } else if (expression instanceof ConditionalExpr choice) {
      return choose(
          choice.getCondition(),
          () -> widened(choice.getThenExpr(), choice.getElseExpr()),
          () -> widened(choice.getElseExpr(), choice.getThenExpr()),
          span);
    } else if (expression instanceof CastExpr cast) {
      String type = Declarations.typeName(cast.getType());
      return code.compute(new Convert(type, value(cast.getExpression()), false), span);
    }
    return other(expression, span);
  }

  /** Ends the block with a jump to one of the two. */
  void test(Expression condition, Block yes, Block no) {
    Span span = new NodeSpan(condition);
    if (condition instanceof EnclosedExpr enclosed) {
      test(enclosed.getInner(), yes, no);
    } else if (condition instanceof BooleanLiteralExpr fixed) {
      code.jump(fixed.getValue() ? yes : no, span);
    } else if (condition instanceof UnaryExpr not
        && not.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT) {
      test(not.getExpression(), no, yes);
    } else if (condition instanceof BinaryExpr both && isLogical(both)) {
      Block second = code.block();
      boolean needsBoth = both.getOperator() == BinaryExpr.Operator.AND;
      test(both.getLeft(), needsBoth ? second : yes, needsBoth ? no : second);
      code.open(second);
      test(both.getRight(), yes, no);
    } else if (condition instanceof ConditionalExpr choice) {
      Block ifSo = code.block();
      Block ifNot = code.block();
      test(choice.getCondition(), ifSo, ifNot);
      code.open(ifSo);
      test(choice.getThenExpr(), yes, no);
      code.open(ifNot);
      test(choice.getElseExpr(), yes, no);
    } else if (condition instanceof InstanceOfExpr test && hasPattern(test)) {
      lowering.switches.match(value(test.getExpression()), test.getPattern().orElseThrow(), no);
      code.jump(yes, span);
    } else {
      code.add(new Instruction.Branch(value(condition), yes, no, span));
    }
  }

  /** For {@code new} and for an enum's constant. */
  Local construct(Node creation) {
    List<Local> arguments = values(((NodeWithArguments<?>) creation).getArguments());
    Node body = creation;
    for (TypeDeclaration<?> near : Member.of(creation).findAll(TypeDeclaration.class)) {
      body = near.getNameAsString().equals(Calls.calledName(creation)) ? near : body;
    }
    Local target = code.temporary();
    boolean hasCode = body.getChildNodes().stream().anyMatch(BodyDeclaration.class::isInstance);
    code.add(
        new Instruction.Call(
            target,
            new JavaCallee(creation),
            null,
            arguments,
            hasCode ? captures(body) : List.of(),
            new NodeSpan(creation)));
    return target;
  }

  void declare(VariableDeclarator variable, @Nullable Local first) {
    Local local =
        lowering.declare(variable.getNameAsString(), Declarations.typeName(variable.getType()));
    if (first != null) {
      copy(local, first, new NodeSpan(variable));
    }
  }

  void copy(Local target, Local source, Span span) {
    code.add(new Instruction.Assign(target, new Copy(source), false, span));
  }

  private Local other(Expression expression, Span span) {
    if (expression instanceof VariableDeclarationExpr locals) {
      for (VariableDeclarator one : locals.getVariables()) {
        declare(one, one.getInitializer().map(this::value).orElse(null));
      }
      return code.temporary();
    } else if (expression instanceof ObjectCreationExpr creation) {
      return construct(creation);
    } else if (expression instanceof ThisExpr self) {
      Type type =
          self.getTypeName()
              .map(
                  name ->
                      JavaType.named(new TypeName(name.asString(), Member.of(self).file()), self))
              .orElse(null);
      return code.compute(new This(type), span);
    } else if (expression instanceof LambdaExpr lambda) {
      return code.compute(new Lambda(JavaProcedure.of(lambda), captures(lambda)), span);
    } else if (expression instanceof MethodReferenceExpr reference) {
      Local bound = names.receiver(reference.getScope());
      Callee callee = new JavaCallee(reference);
      return code.compute(
          new Reference(
              new Instruction.Call(code.temporary(), callee, bound, List.of(), List.of(), span)),
          span);
    } else if (expression instanceof SwitchExpr choice) {
      Local result = code.temporary();
      lowering.switches.lower(choice, result);
      return code.compute(new Copy(result), span);
    } else if (expression instanceof InstanceOfExpr test) {
      Type type = JavaType.named(TypeName.of(test.getType()), test);
      return code.compute(new InstanceOf(value(test.getExpression()), type), span);
    } else if (expression instanceof ArrayInitializerExpr items) {
      return code.compute(new NewArray(elementType(items), null, values(items.getValues())), span);
    } else if (expression instanceof ArrayCreationExpr array) {
      if (array.getInitializer().isPresent()) {
        return code.compute(new Copy(value(array.getInitializer().get())), span);
      }
      Local length = array.getLevels().get(0).getDimension().map(this::value).orElse(null);
      String type =
          array.getLevels().size() > 1 ? "[]" : Declarations.typeName(array.getElementType());
      return code.compute(new NewArray(type, length, List.of()), span);
    }
    return code.constant(new Symbol(Code.text(expression)), span);
  }

  private Local assign(AssignExpr assignment, Span span) {
    NameLowering.Place place = names.place(assignment.getTarget(), span);
    BinaryExpr.Operator operator = assignment.getOperator().toBinaryOperator().orElse(null);
    if (operator == null) {
      Local value = code.compute(new Copy(value(assignment.getValue())), span);
      Expression target = assignment.getTarget();
      place
          .write()
          .accept(
              value, !assignment.getValue().findAll(Expression.class, target::equals).isEmpty());
      return value;
    }
    Local old = place.read().get();
    place.write().accept(binary(operator, old, value(assignment.getValue()), span), true);
    return Branches.isDiscarded(assignment) ? old : place.read().get();
  }

  private Local unary(UnaryExpr unary, Span span) {
    Span inner = new NodeSpan(unary, false);
    if (Syntax.steps(unary)) {
      NameLowering.Place place = names.place(unary.getExpression(), span);
      Local old = place.read().get();
      Operator step = unary.getOperator().asString().equals("++") ? Operator.PLUS : Operator.MINUS;
      place
          .write()
          .accept(code.compute(new Binary(step, old, code.constant(1, inner)), inner), true);
      return code.compute(new Copy(unary.isPrefix() ? place.read().get() : old), span);
    }
    Local operand = value(unary.getExpression());
    return code.compute(
        switch (unary.getOperator()) {
          case MINUS -> new Binary(Operator.MINUS, code.constant(0, inner), operand);
          case BITWISE_COMPLEMENT -> new Binary(Operator.XOR, operand, code.constant(-1, inner));
          case LOGICAL_COMPLEMENT -> new Binary(Operator.XOR, operand, code.constant(true, inner));
          default -> new Copy(operand);
        },
        span);
  }

  private Local binary(BinaryExpr.Operator operator, Local left, Local right, Span span) {
    return code.compute(new Binary(Operator.of(operator.asString()), left, right), span);
  }

  private Local choose(
      Expression condition, Supplier<Local> ifSo, Supplier<Local> ifNot, Span span) {
    Block yes = code.block();
    Block no = code.block();
    Block end = code.block();
    Local result = code.temporary();
    Span inner = new NodeSpan(condition, false);
    test(condition, yes, no);
    code.open(yes);
    copy(result, ifSo.get(), inner);
    code.jump(end, span);
    code.open(no);
    copy(result, ifNot.get(), inner);
    code.flowInto(end, span);
    return code.compute(new Copy(result), span);
  }

  /** A number takes the wider of the two branches' types. */
  private Local widened(Expression taken, Expression other) {
    Local value = value(taken);
    Local local = other.isNameExpr() ? lowering.local(Syntax.nameOf(other)).orElse(null) : null;
    String type = local == null ? "" : local.type();
    if (other instanceof CastExpr cast) {
      type = Declarations.typeName(cast.getType());
    } else if (other instanceof LiteralExpr literal && literal(literal) instanceof Number number) {
      type = Arithmetic.typeOf(number);
    } else if (local == null && other.isNameExpr() && !taken.isNullLiteralExpr()) {
      type = Program.variable(other).map(Variable::typeName).orElse("");
    }
    return Arithmetic.isNumber(type)
        ? code.compute(new Convert(type, value, true), new NodeSpan(taken))
        : value;
  }

  private List<Local> captures(Node closure) {
    return Code.descendants(closure).stream()
        .filter(SimpleName.class::isInstance)
        .flatMap(name -> lowering.local(((SimpleName) name).asString()).stream())
        .distinct()
        .toList();
  }

  private static Object literal(LiteralExpr literal) {
    if (literal instanceof TextBlockLiteralExpr block) {
      return block.asString();
    }
    return literal.isNullLiteralExpr()
        ? Nothing.NULL
        : Program.constant(literal).orElseGet(() -> new Symbol(Code.text(literal)));
  }

  /** In an array of longs, the literal 100 is a long. */
  private static String elementType(ArrayInitializerExpr array) {
    Node owner = array.getParentNode().orElseThrow();
    return owner instanceof ArrayCreationExpr made
        ? Declarations.typeName(made.getElementType())
        : owner instanceof VariableDeclarator variable
            ? Declarations.typeName(variable.getType().getElementType())
            : "";
  }

  private static boolean hasPattern(Expression code) {
    return code instanceof InstanceOfExpr test && test.getPattern().isPresent();
  }

  private static boolean isLogical(Expression code) {
    return code instanceof BinaryExpr both
        && (both.getOperator() == BinaryExpr.Operator.AND
            || both.getOperator() == BinaryExpr.Operator.OR);
  }
}
