package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.PatternExpr;
import com.github.javaparser.ast.expr.RecordPatternExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.BodyBuilder;
import dev.retrycensus.checker.ir.Expression.Binary;
import dev.retrycensus.checker.ir.Expression.InstanceOf;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers switches and patterns to chains of tests. */
final class SwitchLowering {
  private final Lowering lowering;
  private final BodyBuilder code;

  SwitchLowering(Lowering lowering) {
    this.lowering = lowering;
    this.code = lowering.code;
  }

  /** {@code result} takes the value of a switch expression. */
  void lower(SwitchNode choice, @Nullable Local result) {
    Span span = new NodeSpan((Node) choice);
    Local selector = lowering.expressions.value(choice.getSelector());
    Block exit = code.block();
    lowering.scoped(
        () ->
            lowering.statements.within(
                (Node) choice, exit, result, () -> entries(choice, selector, exit, span)));
    code.flowInto(exit, span);
  }

  /** Goes on in a new block if the value matches, with the pattern's variables bound. */
  void match(Local value, Node pattern, Block no) {
    Span span = new NodeSpan(pattern);
    if (pattern instanceof PatternExpr typed && !Declarations.typeName(typed.getType()).isEmpty()) {
      Type type = JavaType.named(TypeName.of(typed.getType()), pattern);
      if (!typed.getType().isPrimitiveType()) {
        require(code.compute(new InstanceOf(value, type), span), no, span);
      }
      if (pattern instanceof RecordPatternExpr parts) {
        List<Field> fields = type.fields();
        for (int i = 0; i < parts.getPatternList().size(); i++) {
          String component = i < fields.size() ? fields.get(i).name() : "component" + i;
          Local part = code.call(ImpliedCallee.method(component), value, List.of(), span);
          match(part, parts.getPatternList().get(i), no);
        }
      }
    }
    if (pattern instanceof TypePatternExpr named) {
      Local variable =
          lowering.declare(named.getNameAsString(), Declarations.typeName(named.getType()));
      lowering.expressions.copy(variable, value, new NodeSpan(named.getName()));
    }
  }

  private void entries(SwitchNode choice, Local selector, Block exit, Span span) {
    List<SwitchEntry> entries = choice.getEntries();
    List<Block> bodies = entries.stream().map(entry -> code.block()).toList();
    Block fallback = exit;
    Block nextTest = code.block();
    code.jump(nextTest, span);
    for (int i = 0; i < entries.size(); i++) {
      SwitchEntry entry = entries.get(i);
      fallback = entry.isDefault() || entry.getLabels().isEmpty() ? bodies.get(i) : fallback;
      for (Expression label : entry.getLabels()) {
        code.open(nextTest);
        nextTest = code.block();
        test(selector, label, entry, bodies.get(i), nextTest);
      }
      code.open(bodies.get(i));
      for (Statement statement : entry.getStatements()) {
        if (statement instanceof ExpressionStmt value && Branches.givesResult(value)) {
          lowering.statements.give(value.getExpression(), new NodeSpan(value));
        } else {
          lowering.statements.lower(statement);
        }
      }
      boolean fallsThrough =
          entry.getType() == SwitchEntry.Type.STATEMENT_GROUP && i + 1 < entries.size();
      code.jump(fallsThrough ? bodies.get(i + 1) : exit, span);
    }
    code.open(nextTest);
    code.jump(fallback, span);
  }

  private void test(Local selector, Expression label, SwitchEntry entry, Block yes, Block no) {
    Span span = new NodeSpan(label);
    if (label instanceof PatternExpr) {
      match(selector, label, no);
    } else {
      // A bare name that is no constant is one of the selector's enum.
      Local wanted =
          label.isNameExpr() && Program.constant(label).isEmpty()
              ? code.constant(new Symbol(Syntax.nameOf(label)), span)
              : lowering.expressions.value(label);
      require(code.compute(new Binary(Operator.EQUALS, selector, wanted), span), no, span);
    }
    entry
        .getGuard()
        .ifPresentOrElse(
            guard -> lowering.expressions.test(guard, yes, no), () -> code.jump(yes, span));
  }

  private void require(Local condition, Block no, Span span) {
    Block yes = code.block();
    code.add(new Instruction.Branch(condition, yes, no, span));
    code.open(yes);
  }
}
