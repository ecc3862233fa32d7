package dev.retrycensus.checker.java.detect.loop;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.TryStmt;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.flow.Attempts;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.LoopWords;
import dev.retrycensus.checker.words.ReentryWords;
import dev.retrycensus.checker.words.TypeNames;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Follows a call, through the helpers of its file, to where the same work starts again. */
final class WayBack {
  static final int MOST_HELPERS = 2;

  /**
   * @param call the one that starts the next attempt
   * @param way the calls that lead back, from the origin on
   */
  record Reentry(Form form, MethodCallExpr call, List<MethodCallExpr> way) {
    Reentry(Form form, MethodCallExpr call) {
      this(form, call, List.of(call));
    }

    /** The same, seen from one call further back, which may take over as the site. */
    Reentry from(MethodCallExpr earlier, boolean isSite) {
      return new Reentry(
          form, isSite ? earlier : call, Stream.concat(Stream.of(earlier), way.stream()).toList());
    }
  }

  private final MethodCallExpr origin;

  /** The methods that the origin stands in: several, in an anonymous class. */
  private final Set<Node> homes = Syntax.identitySet();

  private WayBack(MethodCallExpr origin) {
    this.origin = origin;
    for (Node outer = origin; outer != null; outer = Syntax.parent(outer)) {
      if (outer instanceof MethodDeclaration) {
        homes.add(outer);
      }
    }
  }

  static Optional<Reentry> from(MethodCallExpr origin) {
    WayBack search = new WayBack(origin);
    return search.through(origin, search::isTheFailedWork, MOST_HELPERS);
  }

  private Optional<Reentry> through(
      MethodCallExpr call, Predicate<Expression> isWork, int helpersLeft) {
    return Optional.of(call)
        .filter(any -> ReentryTokens.mayLeadBack(call, origin, helpersLeft))
        .flatMap(WayBack::ownCallee)
        .flatMap(callee -> into(callee, call, isWork, helpersLeft))
        .or(
            () ->
                Optional.of(new Reentry(Form.REQUEUE, call))
                    .filter(any -> handsBack(call, isWork, helpersLeft)));
  }

  private Optional<Reentry> into(
      MethodDeclaration callee,
      MethodCallExpr call,
      Predicate<Expression> isWork,
      int helpersLeft) {
    if (homes.contains(callee)) {
      // A handler that calls itself attempts nothing.
      return Optional.of(new Reentry(Form.RECURSION, call))
          .filter(
              any ->
                  !Code.isSame(Branches.memberOf(call), callee)
                      || !ReentryWords.handlesFailure(callee.getNameAsString()));
    }
    Predicate<Expression> isPassedWork =
        code ->
            Program.variable(code).flatMap(Variable::declaration).orElse(null)
                    instanceof Parameter parameter
                && Code.isSame(Syntax.parent(parameter), callee)
                && new Callers.Call(call, false).argumentFor(parameter).filter(isWork).isPresent();
    Optional<Reentry> inner =
        helpersLeft == 0 ? Optional.empty() : firstIn(callee, isPassedWork, helpersLeft - 1);
    // A callee that works before it comes back is the attempt, and no helper.
    return inner
        .filter(found -> found.form() == Form.REQUEUE || !staysAmongHandlers(callee))
        .map(
            found ->
                found.from(
                    call, found.form() == Form.RECURSION && worksBefore(callee, found.call())))
        .or(
            () ->
                Optional.of(new Reentry(Form.RECURSION, call)).filter(any -> listensAgain(callee)));
  }

  private Optional<Reentry> firstIn(Node code, Predicate<Expression> isWork, int helpersLeft) {
    return code.findAll(MethodCallExpr.class).stream()
        .flatMap(call -> through(call, isWork, helpersLeft).stream())
        .findFirst();
  }

  private boolean handsBack(MethodCallExpr call, Predicate<Expression> isWork, int helpersLeft) {
    String method = call.getNameAsString();
    String receiver = Syntax.receiverName(call);
    if (ReentryWords.requeues(method)) {
      return true;
    }
    if (ReentryWords.refusesMessage(method)) {
      // The last argument says whether the broker is to deliver it again.
      return call.getArguments()
          .getLast()
          .filter(again -> !again.equals(new BooleanLiteralExpr(false)))
          .isPresent();
    }
    boolean runs = Calls.runsTask(call);
    // A message that failed is as often sent on, to be looked at, as sent back.
    boolean stores =
        ReentryWords.enqueues(receiver, method)
            || (ReentryWords.publishes(receiver, method) && saysRetry(call));
    return (runs || stores)
        && call.getArguments().stream()
            .map(Syntax::bare)
            .anyMatch(
                task ->
                    isWork.test(task)
                        || isOwnTask(task)
                        || (runs && (runsAgain(task, helpersLeft) || repeatsFailedCall(task))));
  }

  /** {@code this}, or a new one like it, in a class that is there to be run. */
  private boolean isOwnTask(Expression task) {
    Member home = Member.of(origin);
    boolean isOwnType =
        task instanceof ObjectCreationExpr made
            && Calls.calledName(made).equals(home.type().name());
    return (task.isThisExpr() || isOwnType)
        && (AfterFailure.isCounted(origin)
            || homes.stream().anyMatch(WayBack::isCallback)
            || Stream.of("run", "call")
                .flatMap(name -> home.file().declaring(Member.Kind.METHOD, name).stream())
                .anyMatch(run -> Code.isSame(run.type(), home.type())));
  }

  private boolean runsAgain(Expression task, int helpersLeft) {
    if (task instanceof MethodReferenceExpr reference) {
      return (reference.getScope().isThisExpr()
              || Code.text(reference.getScope()).equals(Member.of(task).type().name()))
          && (isNamedRetry()
              || Member.of(task)
                  .file()
                  .declaring(Member.Kind.METHOD, reference.getIdentifier())
                  .stream()
                  .flatMap(member -> member.syntax().stream())
                  .anyMatch(
                      method ->
                          homes.contains(method)
                              || listensAgain(method)
                              || (helpersLeft > 0
                                  && firstIn(method, any -> false, helpersLeft - 1).isPresent())));
    }
    return (task.isLambdaExpr() || task.isObjectCreationExpr())
        && ((isNamedRetry()
                && !(task instanceof LambdaExpr lambda
                    && lambda.getBody() instanceof BlockStmt block
                    && block.isEmpty()))
            || firstIn(task, any -> false, helpersLeft).isPresent());
  }

  /** What the attempt worked on or, in a callback, what the code was given to work on. */
  private boolean isTheFailedWork(Expression code) {
    Variable work = Program.variable(code).orElse(null);
    if (work == null
        || Program.isConstant(code)
        || Syntax.isTypeName(code)
        || TypeNames.isAmount(work.typeName())
        || ReentryWords.namesError(work.name())
        || work.typeName().equals("TimeUnit")
        || TypeNames.isException(work.typeName())) {
      return false;
    }
    Node handler = Branches.enclosing(origin, CatchClause.class::isInstance).orElse(null);
    if (handler != null && Syntax.parent(handler) instanceof TryStmt guarded) {
      return Syntax.mentionsVariable(guarded.getTryBlock(), work::equals)
          && work.declaration().filter(made -> Syntax.contains(guarded, made)).isEmpty();
    }
    boolean wasTried =
        AfterFailure.terms(origin)
            .anyMatch(
                term ->
                    AfterFailure.meansFailure(term)
                        && ResultChecks.attempts(term.atom())
                        && Syntax.mentionsVariable(term.atom(), work::equals));
    return wasTried
        || ((AfterFailure.isInHandler(origin)
                || AfterFailure.isInCaseOfOne(origin)
                || AfterFailure.isCounted(origin)
                || isNamedRetry())
            && (work.kind() != Variable.Kind.LOCAL
                || AfterFailure.terms(origin)
                    .anyMatch(term -> Syntax.mentionsVariable(term.atom(), work::equals))));
  }

  private boolean staysAmongHandlers(MethodDeclaration callee) {
    return ReentryWords.handlesFailure(callee.getNameAsString())
        && ReentryWords.handlesFailure(Member.of(origin).name());
  }

  private boolean isNamedRetry() {
    return ReentryWords.startsRetry(Member.of(origin).name());
  }

  private boolean saysRetry(MethodCallExpr call) {
    return (AfterFailure.isCounted(origin) || Syntax.says(call, LoopWords::saysRetry))
        && !Syntax.says(call, ReentryWords::namesLastResort);
  }

  private static boolean worksBefore(MethodDeclaration callee, MethodCallExpr wayBack) {
    return Branches.enclosing(
                wayBack, outer -> outer instanceof LambdaExpr && !Calls.waitsIn(callee))
            .isPresent()
        || Attempts.in(callee).stream()
            .anyMatch(
                work ->
                    !Syntax.contains(work, wayBack)
                        && LoopWords.saysSending(work.getNameAsString()));
  }

  /** A method of the same object; the same one on another object is a step of a walk or a chain. */
  static Optional<MethodDeclaration> ownCallee(MethodCallExpr call) {
    if (call.getScope().filter(scope -> !scope.isThisExpr()).isPresent()) {
      return Optional.empty();
    }
    List<CallableDeclaration<?>> callees = Program.callees(call);
    return callees.size() == 1
            && callees.get(0) instanceof MethodDeclaration method
            && method.getBody().isPresent()
        ? Optional.of(method)
        : Optional.empty();
  }

  /** A method that an executor or a library calls on an object that it was given. */
  private static boolean isCallback(Node function) {
    return function instanceof MethodDeclaration method
        && method.isPublic()
        && !method.isStatic()
        && BoundWords.isCallback(method.getNameAsString());
  }

  /** The method starts work, and has the callback that the origin stands in hear of its end. */
  private boolean listensAgain(Node method) {
    Member home = Member.of(origin);
    if (!ReentryWords.handlesFailure(home.name())
        && !ReentryWords.handlesLostConnection(home.name())) {
      return false;
    }
    return method.findAll(MethodCallExpr.class).stream()
        .filter(
            work ->
                ReentryWords.connects(Member.of(work).name())
                    || Syntax.largestAround(work).findAll(MethodCallExpr.class).stream()
                        .anyMatch(step -> LoopWords.sends(step.getNameAsString())))
        .flatMap(work -> work.getArguments().stream())
        .anyMatch(
            given ->
                given instanceof MethodReferenceExpr reference
                    ? reference.getScope().isThisExpr()
                        && reference.getIdentifier().equals(home.name())
                    : given instanceof ObjectCreationExpr made
                        ? Calls.calledName(made).equals(home.type().name())
                        : given.isThisExpr() && Code.isSame(Member.of(given).type(), home.type()));
  }

  /** The task makes the call that has failed, or connects where a connection was lost. */
  private boolean repeatsFailedCall(Expression task) {
    if (connectsIn(task)) {
      return true;
    }
    return Branches.enclosing(origin, CatchClause.class::isInstance)
                .map(Syntax::parent)
                .orElse(null)
            instanceof TryStmt guarded
        && Operations.in(guarded.getTryBlock()).stream()
            .anyMatch(
                failed ->
                    task.findAll(MethodCallExpr.class).contains(failed)
                        && Attempts.in(guarded).contains(failed));
  }

  static boolean connectsIn(Node code) {
    return code.findAll(Expression.class).stream()
        .filter(call -> call.isMethodCallExpr() || call.isMethodReferenceExpr())
        .map(Calls::calledName)
        .anyMatch(ReentryWords::connects);
  }
}
