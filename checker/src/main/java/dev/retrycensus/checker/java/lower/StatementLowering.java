package dev.retrycensus.checker.java.lower;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.nodeTypes.NodeWithBody;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.DoStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchStmt;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.stmt.YieldStmt;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.BodyBuilder;
import dev.retrycensus.checker.ir.Expression.Caught;
import dev.retrycensus.checker.ir.Expression.Opaque;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Exceptions;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers statements. A finally block is written out again on each way that leaves through it. */
final class StatementLowering {
  /** Each level multiplies the copies. */
  private static final int MOST_NESTED_FINALLY_BLOCKS = 4;

  private final Lowering lowering;
  private final BodyBuilder code;
  private List<Enclosing> enclosing = List.of();
  private int inFinally;

  private sealed interface Enclosing {}

  /** What a jump can name. {@code result} takes the value of a switch expression. */
  private record Target(Node statement, Block exit, @Nullable Block next, @Nullable Local result)
      implements Enclosing {}

  /** With the handlers and the loop that are around its try statement. */
  private record Finally(BlockStmt block, List<Block.Handler> handlers, @Nullable Loop loop)
      implements Enclosing {}

  StatementLowering(Lowering lowering) {
    this.lowering = lowering;
    this.code = lowering.code;
  }

  void lower(Statement statement) {
    Span span = new NodeSpan(statement);
    if (statement instanceof ExpressionStmt simple) {
      lowering.expressions.value(simple.getExpression());
    } else if (statement instanceof BlockStmt block) {
      lowering.scoped(() -> block.getStatements().forEach(this::lower));
    } else if (statement instanceof IfStmt choice) {
      choose(choice, span);
    } else if (statement instanceof ReturnStmt exit) {
      Local result = exit.getExpression().map(lowering.expressions::value).orElse(null);
      leave(any -> false, none -> code.add(new Instruction.Return(result, span)), span);
    } else if (statement instanceof YieldStmt exit) {
      give(exit.getExpression(), span);
    } else if (statement instanceof ThrowStmt thrown) {
      code.add(
          new Instruction.Throw(lowering.expressions.value(thrown.getExpression()), false, span));
    } else if (statement.isBreakStmt() || statement.isContinueStmt()) {
      jump(statement, span);
    } else if (statement instanceof TryStmt guarded) {
      lowering.scoped(() -> guard(guarded, span));
    } else if (statement instanceof SwitchStmt choice) {
      lowering.switches.lower(choice, null);
    } else if (statement instanceof LabeledStmt labelled) {
      Block exit = code.block();
      within(labelled.getStatement(), exit, null, () -> lower(labelled.getStatement()));
      code.flowInto(exit, span);
    } else if (statement instanceof SynchronizedStmt locked) {
      lower(locked.getBody());
    } else if (Syntax.isLoop(statement)) {
      lowering.scoped(() -> repeat(statement, span));
    }
  }

  /** Lowers code in which a break, or a yield with its {@code result}, goes to {@code exit}. */
  void within(Node statement, Block exit, @Nullable Local result, Runnable work) {
    inside(new Target(statement, exit, null, result), work);
  }

  /** Ends the nearest switch expression with this value. */
  void give(Expression value, Span span) {
    Local given = lowering.expressions.value(value);
    leave(
        target -> target.result() != null,
        target -> {
          if (target != null && target.result() != null) {
            lowering.expressions.copy(target.result(), given, span);
            code.jump(target.exit(), span);
          }
        },
        span);
  }

  private void choose(IfStmt choice, Span span) {
    Block yes = code.block();
    Block no = code.block();
    Block end = choice.hasElseBranch() ? code.block() : no;
    lowering.expressions.test(choice.getCondition(), yes, no);
    code.open(yes);
    lower(choice.getThenStmt());
    if (choice.hasElseBranch()) {
      code.jump(end, span);
      code.open(no);
      lower(choice.getElseStmt().orElseThrow());
    }
    code.flowInto(end, span);
  }

  private void jump(Statement jump, Span span) {
    Node named = Branches.targetOf(jump).orElse(null);
    leave(
        target -> Code.isSame(target.statement(), named),
        target -> {
          if (target != null) {
            code.jump(
                jump.isContinueStmt() && target.next() != null ? target.next() : target.exit(),
                span);
          }
        },
        span);
  }

  /** Runs the finally blocks on the way out to a target or, if there is none, to the caller. */
  private void leave(Predicate<Target> isGoal, Consumer<@Nullable Target> last, Span span) {
    List<Enclosing> all = enclosing;
    List<Block.Handler> handlers = code.handlers();
    Loop loop = code.loop();
    Target goal = null;
    for (int i = all.size() - 1; i >= 0 && goal == null; i--) {
      if (all.get(i) instanceof Finally after) {
        enclosing = all.subList(0, i);
        code.handlers(after.handlers());
        code.loop(after.loop());
        code.flowInto(code.block(), span);
        lowerFinally(after.block());
      } else if (all.get(i) instanceof Target target && isGoal.test(target)) {
        goal = target;
      }
    }
    last.accept(goal);
    enclosing = all;
    code.handlers(handlers);
    code.loop(loop);
  }

  private void lowerFinally(BlockStmt block) {
    if (++inFinally > MOST_NESTED_FINALLY_BLOCKS) {
      code.compute(
          new Opaque("finally blocks nest more than " + MOST_NESTED_FINALLY_BLOCKS + " deep"),
          new NodeSpan(block));
    } else {
      lower(block);
    }
    inFinally--;
  }

  private void repeat(Statement statement, Span span) {
    ExpressionLowering expressions = lowering.expressions;
    ForStmt counted = statement.toForStmt().orElse(null);
    ForEachStmt each = statement.toForEachStmt().orElse(null);
    if (counted != null) {
      expressions.values(counted.getInitialization());
    }
    Local items =
        each == null
            ? null
            : ask("iterator", expressions.value(each.getIterable()), each.getIterable());
    Block header = code.block();
    Block body = statement.isDoStmt() ? header : code.block();
    Block next = code.block();
    Block exit = code.block();
    Loop outer = code.loop();
    code.loop(new Loop(header, body, exit, outer, each != null, span));
    code.flowInto(header, span);
    if (each != null && items != null) {
      Span list = new NodeSpan(each.getIterable());
      code.add(new Instruction.Branch(ask("hasNext", items, each.getIterable()), body, exit, list));
      code.open(body);
      expressions.declare(each.getVariableDeclarator(), ask("next", items, each.getIterable()));
    } else if (!statement.isDoStmt()) {
      test(
          counted == null
              ? Optional.of(statement.asWhileStmt().getCondition())
              : counted.getCompare(),
          body,
          exit,
          span);
      code.open(body);
    }
    inside(
        new Target(statement, exit, next, null),
        () -> lower(((NodeWithBody<?>) statement).getBody()));
    code.flowInto(next, span);
    if (counted != null) {
      expressions.values(counted.getUpdate());
    }
    test(statement.toDoStmt().map(DoStmt::getCondition), header, exit, span);
    code.loop(outer);
    code.open(exit);
  }

  private void test(Optional<Expression> condition, Block yes, Block no, Span span) {
    condition.ifPresentOrElse(
        written -> lowering.expressions.test(written, yes, no), () -> code.jump(yes, span));
  }

  private Local ask(String method, Local receiver, Node at) {
    return code.call(ImpliedCallee.method(method), receiver, List.of(), new NodeSpan(at));
  }

  private void guard(TryStmt guarded, Span span) {
    List<Block.Handler> outside = code.handlers();
    BlockStmt last = guarded.getFinallyBlock().orElse(null);
    List<Block.Handler> clauses = new ArrayList<>();
    for (CatchClause clause : guarded.getCatchClauses()) {
      List<Type> types =
          Exceptions.typesOf(clause).stream().map(name -> JavaType.named(name, clause)).toList();
      clauses.add(new Block.Handler(types, code.block(), new NodeSpan(clause), span));
    }
    List<Block.Handler> around = new ArrayList<>(outside);
    Block after = code.block();
    Runnable work = () -> guardedAndClauses(guarded, clauses, around, after, span);
    if (last == null) {
      work.run();
      code.handlers(outside);
      code.open(after);
      return;
    }
    Block onThrow = code.block();
    around.add(0, new Block.Handler(List.of(), onThrow, new NodeSpan(last), span));
    inside(new Finally(last, outside, code.loop()), work);
    code.handlers(outside);
    code.open(onThrow);
    Local thrown = code.compute(new Caught(), span);
    lowerFinally(last);
    code.add(new Instruction.Throw(thrown, true, span));
    code.open(after);
    lowerFinally(last);
  }

  private void guardedAndClauses(
      TryStmt guarded,
      List<Block.Handler> clauses,
      List<Block.Handler> around,
      Block after,
      Span span) {
    code.handlers(Stream.concat(clauses.stream(), around.stream()).toList());
    code.flowInto(code.block(), span);
    lowering.expressions.values(guarded.getResources());
    lower(guarded.getTryBlock());
    code.jump(after, span);
    code.handlers(around);
    for (Block.Handler handler : clauses) {
      CatchClause clause = (CatchClause) NodeSpan.nodeOf(handler.span());
      code.open(handler.block());
      lowering.scoped(
          () -> {
            Local caught = lowering.declare(clause.getParameter().getNameAsString(), "");
            code.add(new Instruction.Assign(caught, new Caught(), false, handler.span()));
            lower(clause.getBody());
          });
      code.jump(after, span);
    }
  }

  private void inside(Enclosing construct, Runnable work) {
    List<Enclosing> before = enclosing;
    enclosing = Stream.concat(before.stream(), Stream.of(construct)).toList();
    work.run();
    enclosing = before;
  }
}
