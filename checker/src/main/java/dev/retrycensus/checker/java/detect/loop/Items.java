package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithTraversableScope;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Whether each round of a loop works on something new. */
final class Items {

  private Items() {}

  /** What the loop goes through, if it goes through a collection or an iterator. */
  static Optional<Node> walked(Loop loop) {
    if (loop.statement() instanceof ForEachStmt each) {
      return Optional.of(each.getIterable());
    }
    Optional<Expression> condition = loop.condition();
    if (condition
        .filter(c -> Syntax.mentions(c, LoopWords::asksForMore) || followsLinks(loop, c))
        .isPresent()) {
      return condition.map(Node.class::cast);
    }
    return loop.statement() instanceof ForStmt
        ? loop.headerParts().stream()
            .filter(part -> Syntax.mentions(part, Names::isSize))
            .findFirst()
        : Optional.empty();
  }

  /** Whether those items are places to try the same request. */
  static boolean areServers(Loop loop, Node walked) {
    // Trees have nodes too, so a node is a server only where something is sent to it.
    List<TryStmt> attempts = AfterException.attempts(loop);
    boolean sends =
        attempts.isEmpty()
            ? Syntax.mentions(loop.body(), LoopWords::saysSending)
            : attempts.stream()
                .anyMatch(attempt -> Syntax.mentions(attempt, LoopWords::saysSending));
    List<String> calls =
        attempts.stream()
            .flatMap(
                attempt -> Branches.within(attempt.getTryBlock(), MethodCallExpr.class).stream())
            .filter(
                call -> Operations.isOperation(call) || LoopWords.converts(call.getNameAsString()))
            .map(MethodCallExpr::getNameAsString)
            .toList();
    // A key that is parsed and looked up is no place to send anything to.
    boolean works =
        calls.stream().noneMatch(LoopWords::converts)
            || calls.stream().anyMatch(name -> !LoopWords.converts(name) && !name.equals("get"));
    Predicate<String> server =
        name ->
            LoopWords.saysServer(name)
                && (sends
                    || ((works || LoopWords.namesServers(name)) && !LoopWords.saysNode(name)));
    return Syntax.mentions(walked, server)
        || (loop.statement() instanceof ForEachStmt each
            && (server.test(each.getVariableDeclarator().getNameAsString())
                || server.test(Code.typeOf(each.getVariableDeclarator()))));
  }

  /** A worker takes a job, and does something with it. */
  static boolean takesNextJob(Loop loop) {
    return takings(loop)
        .map(call -> Syntax.parent(Syntax.dressed(call)))
        .anyMatch(
            use ->
                use instanceof VariableDeclarator
                    || use instanceof AssignExpr
                    || (use instanceof MethodCallExpr work && Operations.isOperation(work)));
  }

  private static Stream<MethodCallExpr> takings(Loop loop) {
    return Branches.within(loop.statement(), MethodCallExpr.class).stream()
        .filter(call -> LoopWords.takesNext(call.getNameAsString()))
        .filter(call -> !Syntax.mentions(Syntax.largestAround(call), LoopWords::saysServer));
  }

  /** {@code while (e != null) e = e.getCause()}. */
  static boolean walksLinks(Loop loop) {
    return Write.in(loop.body()).stream()
        .anyMatch(
            write ->
                write.value() instanceof MethodCallExpr link
                    && BoundWords.onlyLooks(link.getNameAsString(), link.getArguments().size())
                    && link.getScope().equals(Optional.of(write.target()))
                    && loop.condition()
                        .filter(
                            test -> Syntax.mentions(test, Syntax.nameOf(write.target())::equals))
                        .isPresent());
  }

  /** What the tests call an attempt is a position: it is never counted, and picks what is read. */
  static boolean probesPositions(Loop loop) {
    List<NameExpr> named =
        Branches.within(loop.statement(), NameExpr.class).stream()
            .filter(name -> LoopWords.saysRetry(name.getNameAsString()))
            .toList();
    return !Calls.waitsIn(loop.body())
        && named.stream().anyMatch(name -> Rounds.picksItem(loop, name.getNameAsString()))
        && named.stream()
            .allMatch(
                name ->
                    Program.variable(name)
                        .filter(
                            own ->
                                own.kind() == Variable.Kind.LOCAL
                                    && TypeNames.isNumber(own.typeName())
                                    && Names.timing(own.name()) == Timing.NONE)
                        .filter(
                            own ->
                                own.writes().stream().noneMatch(Write::isStep)
                                    && own.values().stream().noneMatch(Syntax::isOffByOne))
                        .isPresent());
  }

  /** {@code for (n = first; n != null; n = n.parent())}. */
  private static boolean followsLinks(Loop loop, Expression condition) {
    return loop.statement() instanceof ForStmt links
        && links.getUpdate().getFirst().orElse(null) instanceof AssignExpr step
        && Branches.within(condition, BinaryExpr.class).stream()
            .anyMatch(
                test ->
                    test.getOperator() == BinaryExpr.Operator.NOT_EQUALS
                        && test.getLeft().equals(step.getTarget())
                        && test.getRight().isNullLiteralExpr());
  }

  /**
   * {@code node.left}, {@code e.getCause()}, or the variable of a for-each: the next step of a
   * walk.
   */
  static boolean isAnotherItem(Expression argument) {
    Expression item = Syntax.bare(argument);
    Variable local =
        Program.variable(item).filter(own -> own.kind() == Variable.Kind.LOCAL).orElse(null);
    if (local != null) {
      return local
          .initializer()
          .map(Items::isPartOfParameter)
          .orElseGet(
              () ->
                  local
                      .declaration()
                      .flatMap(Node::getParentNode)
                      .flatMap(Node::getParentNode)
                      .filter(ForEachStmt.class::isInstance)
                      .isPresent());
    }
    return isPartOfParameter(item);
  }

  private static boolean isPartOfParameter(Expression item) {
    Optional<Expression> whole =
        Syntax.bare(item) instanceof NodeWithTraversableScope part
            ? part.traverseScope().map(Syntax::bare)
            : Optional.empty();
    // `request.withToken(fresh)` is the same work, and no part of it.
    return whole
        .filter(
            any ->
                !(Syntax.bare(item) instanceof MethodCallExpr call)
                    || call.getArguments().isEmpty()
                    || Words.of(call.getNameAsString()).first().equals("get"))
        .flatMap(Program::variable)
        .filter(variable -> variable.kind() == Variable.Kind.PARAMETER)
        .isPresent();
  }

  /** The variable of a for-each says how long to sleep. */
  static boolean areDelays(Loop loop) {
    return loop.statement() instanceof ForEachStmt each
        && loop.findOwn(MethodCallExpr.class).stream()
            .filter(call -> LoopWords.saysSleep(call.getNameAsString()))
            .flatMap(call -> call.getArguments().stream())
            .map(Syntax::holder)
            .anyMatch(
                amount ->
                    Syntax.nameOf(amount).equals(each.getVariableDeclarator().getNameAsString()));
  }

  /**
   * Each round takes an item out of what the condition wants empty, and no handler touches that.
   */
  static boolean drainsQueue(Loop loop, List<CatchClause> handlers) {
    return takings(loop)
        .map(Syntax::receiverName)
        .filter(
            queue ->
                handlers.stream().noneMatch(handler -> Syntax.mentions(handler, queue::equals)))
        .anyMatch(
            queue ->
                loop.tests().stream()
                    .anyMatch(
                        test ->
                            Syntax.mentions(test, "isEmpty"::equals)
                                && Syntax.mentions(test, queue::equals)));
  }

  /** A handler gives the item that was taken to a method that has to do with its source. */
  static boolean handsBack(Loop loop, List<CatchClause> handlers) {
    return takings(loop)
        .anyMatch(
            take ->
                Write.variableOf(Objects.requireNonNull(Syntax.parent(Syntax.dressed(take))))
                    .stream()
                    .anyMatch(
                        item ->
                            handlers.stream()
                                .flatMap(
                                    handler ->
                                        Branches.within(handler, MethodCallExpr.class).stream())
                                .filter(call -> drainsInto(call, take))
                                .anyMatch(
                                    call ->
                                        call.getArguments().stream()
                                            .anyMatch(
                                                given ->
                                                    Program.variable(given)
                                                        .equals(Optional.of(item))))));
  }

  private static boolean drainsInto(MethodCallExpr call, MethodCallExpr take) {
    return WayBack.ownCallee(call)
        .filter(callee -> Syntax.mentions(callee, Syntax.receiverName(take)::equals))
        .isPresent();
  }

  /** All that the handler does is {@code nextFile()} or {@code skipRow()}. */
  static boolean movesOn(CatchClause handler) {
    List<MethodCallExpr> calls = Operations.in(handler);
    return calls.size() == 1
        && Write.in(handler).isEmpty()
        && Branches.isDiscarded(calls.get(0))
        && LoopWords.skipsItem(calls.get(0).getNameAsString())
        && !Syntax.mentions(
            calls.get(0), name -> LoopWords.mayWalkAttempts(name) || LoopWords.saysRetry(name));
  }
}
