package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.stmt.CatchClause;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Memo;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what repeats a site: outwards through its callers to a loop, or to a cycle of calls. */
public final class Repetitions {
  private static final int MAX_DEPTH = 3;
  private static final int MAX_CYCLE = 5;
  private static final int MAX_FORK = 16;
  private static final int MAX_FUNCTIONS = 24;
  private static final Memo<Node, List<Node>> USES = new Memo<>(Repetitions::findUses);

  private final Slice slice;
  private final Predicate<Node> isOwnUse;
  private final List<Repetition> found = new ArrayList<>();
  private final Set<Node> visited = Syntax.identitySet();

  private Repetitions(Slice slice, Predicate<Node> isOwnUse) {
    this.slice = slice;
    this.isOwnUse = isOwnUse;
  }

  /**
   * At least one, unless the site stands in no function.
   *
   * @param isOwnUse picks, of the calls into the site's file, those that are of interest
   */
  public static List<Repetition> of(Slice slice, Predicate<Node> isOwnUse) {
    Repetitions search = new Repetitions(slice, isOwnUse);
    if (Branches.function(slice.site()).isPresent()) {
      search.from(List.of(slice.site()));
      search.fromWaits();
    }
    return search.found;
  }

  /** The site's own function alone, as if it were called for ever. */
  public static Repetition unseen(Slice slice) {
    return new Repetitions(slice, use -> true).unseen(List.of(slice.site()));
  }

  /** The loop that makes attempts around the code, or else its function alone. */
  public static Repetition around(Node code) {
    Loop loop = new Slice.Part(code, Route.HERE).loop().orElse(null);
    return new Repetition(
        loop == null ? Repetition.Kind.UNSEEN : Repetition.Kind.LOOP,
        Branches.function(loop == null ? code : loop.statement()).orElse(memberOf(code)),
        loop,
        marks(List.of(code)));
  }

  /** The methods of a strategy's class by which its library asks whether to retry at all. */
  public static List<MethodDeclaration> questionsBeside(Node strategy) {
    Member own = Member.of(strategy);
    return own.file().members().stream()
        .filter(
            sibling ->
                Code.isSame(sibling.type(), own.type())
                    && sibling.kind() == Member.Kind.METHOD
                    && Names.speaksOfRetry(sibling.name()))
        .flatMap(sibling -> sibling.syntax().stream())
        .map(BodyDeclaration::asMethodDeclaration)
        .filter(
            method ->
                !method.isPrivate()
                    && TypeNames.isBoolean(Code.typeOf(method))
                    && !Code.isSame(method, strategy))
        .toList();
  }

  /** The method, constructor or field around a node; a lambda is a part of it. */
  public static Node memberOf(Node node) {
    return Branches.enclosing(node, outer -> outer instanceof BodyDeclaration).orElse(node);
  }

  /** A method that an executor or a library calls on an object that it was given. */
  public static boolean isCallback(Node function) {
    return function instanceof MethodDeclaration method
        && method.isPublic()
        && !method.isStatic()
        && BoundWords.isCallback(method.getNameAsString());
  }

  /** {@code way} leads from the site outwards. */
  private void from(List<Node> way) {
    Node anchor = way.get(way.size() - 1);
    Node function = memberOf(anchor);
    Loop loop = new Slice.Part(anchor, Route.HERE).loop().orElse(null);
    if (loop != null) {
      add(
          new Repetition(
              Repetition.Kind.LOOP,
              Branches.function(loop.statement()).orElse(function),
              loop,
              marks(way)));
      return;
    }
    Optional<Repetition> cycle = cycleThrough(function, way);
    List<Node> uses =
        cycle.isPresent() || way.size() > MAX_DEPTH || !visited.add(function)
            ? List.of()
            : uses(function);
    if (uses.isEmpty()
        || uses.size() > MAX_FORK
        || slice.counter().filter(Counter::isLocal).isPresent()) {
      add(cycle.orElseGet(() -> unseen(way)));
      return;
    }
    uses.forEach(use -> from(Stream.concat(way.stream(), Stream.of(use)).toList()));
  }

  /** A lambda's value may reach a loop by a variable, and by no call of the site's method. */
  private void fromWaits() {
    if (!(Branches.function(slice.site()).orElseThrow() instanceof LambdaExpr)
        || found.stream().anyMatch(one -> one.kind() != Repetition.Kind.UNSEEN)) {
      return;
    }
    for (ValueFlow.Step wait : slice.waits()) {
      if (wait.entry() == null && new Slice.Part(wait.value(), wait.route()).loop().isPresent()) {
        found.removeIf(one -> one.kind() == Repetition.Kind.UNSEEN);
        List<Node> way = new ArrayList<>(List.of(slice.site()));
        slice.steps().stream()
            .map(ValueFlow.Step::value)
            .filter(Expression::isMethodCallExpr)
            .forEach(way::add);
        way.add(wait.value());
        from(way);
      }
    }
  }

  /**
   * It starts in the outermost function on the way that still does something with the site's value.
   */
  private Repetition unseen(List<Node> way) {
    int last = 0;
    while (last + 1 < way.size()
        && way.get(last + 1) instanceof Expression use
        && slice.carries(use)) {
      last++;
    }
    Node start = Branches.function(way.get(last)).orElse(memberOf(way.get(last)));
    if (start instanceof LambdaExpr && Write.at(start.getParentNode().orElseThrow()).isPresent()) {
      // The lambda of `delay.updateAndGet(d -> d * 2)` is a part of that write.
      start = Branches.function(start).orElse(start);
    }
    return new Repetition(Repetition.Kind.UNSEEN, start, null, marks(way.subList(0, last + 1)));
  }

  /**
   * It starts in the nearest function on the cycle that is also entered from outside, or else in
   * the one that makes the attempt.
   */
  private Optional<Repetition> cycleThrough(Node function, List<Node> way) {
    Set<Node> onCycle = Syntax.identitySet();
    List<Node> functions = new ArrayList<>(List.of(function));
    collectCycles(function, new ArrayDeque<>(), onCycle, functions, Syntax.identitySet());
    if (onCycle.isEmpty()) {
      return Optional.empty();
    }
    Node start =
        functions.stream()
            .filter(member -> uses(member).stream().anyMatch(use -> !onCycle.contains(use)))
            .findFirst()
            .or(() -> functions.stream().filter(member -> works(member, onCycle)).findFirst())
            .orElse(function);
    // A call in another catch clause is another way round, and a site of its own.
    onCycle.removeIf(use -> slice.form().reenters() && isBeside(use, slice.site()));
    Set<Node> marks = marks(way);
    marks.addAll(onCycle);
    return Optional.of(new Repetition(Repetition.Kind.REENTRY, start, null, marks));
  }

  private void collectCycles(
      Node function, Deque<Node> path, Set<Node> onCycle, List<Node> functions, Set<Node> seen) {
    List<Node> uses = uses(function);
    for (Node use : uses.size() > MAX_FORK ? List.<Node>of() : uses) {
      Node user = memberOf(use);
      if (Calls.delegates(use, user)) {
        continue;
      }
      path.addLast(use);
      if (isAmong(user, functions)) {
        onCycle.addAll(path);
        path.stream()
            .map(Repetitions::memberOf)
            .filter(member -> !isAmong(member, functions))
            .forEach(functions::add);
      } else if (path.size() < MAX_CYCLE
          && seen.size() < MAX_FUNCTIONS
          && isNear(user, functions.get(0))
          && seen.add(user)) {
        collectCycles(user, path, onCycle, functions, seen);
      }
      path.removeLast();
    }
  }

  private static boolean isBeside(Node use, Node site) {
    return Code.isSame(memberOf(use), memberOf(site))
        && Branches.enclosing(
                use, outer -> outer instanceof CatchClause && !Syntax.contains(outer, site))
            .isPresent();
  }

  private static boolean works(Node function, Set<Node> onCycle) {
    return Operations.in(function).stream()
        .anyMatch(
            call ->
                !onCycle.contains(call)
                    && !Calls.runsTask(call)
                    && !Attempts.isAftermath(call, function));
  }

  private static boolean isAmong(Node node, List<Node> nodes) {
    return nodes.stream().anyMatch(other -> Code.isSame(node, other));
  }

  /**
   * A cycle is looked for in the file, and in callbacks beside it: any wider, and all code is one.
   */
  private static boolean isNear(Node function, Node goal) {
    JavaFile file = Member.of(function).file();
    JavaFile home = Member.of(goal).file();
    return Code.isSame(file, home)
        || (file.packageName().equals(home.packageName()) && isCallback(function));
  }

  private void add(Repetition repetition) {
    found.stream()
        .filter(
            known ->
                Code.isSame(known.scope(), repetition.scope()) && known.kind() == repetition.kind())
        .findFirst()
        .ifPresentOrElse(
            known -> known.marks().addAll(repetition.marks()), () -> found.add(repetition));
  }

  private static Set<Node> marks(List<Node> way) {
    Set<Node> marks = Syntax.identitySet();
    marks.addAll(way);
    return marks;
  }

  private List<Node> uses(Node function) {
    JavaFile home = Member.of(slice.site()).file();
    boolean inFile = Code.isSame(Member.of(function).file(), home);
    return USES.of(function).stream()
        .filter(use -> !inFile || Code.isSame(Member.of(use).file(), home) || isOwnUse.test(use))
        .toList();
  }

  /**
   * The calls of a method and, for a callback, the arguments by which its object is handed over.
   */
  private static List<Node> findUses(Node function) {
    List<Node> uses = new ArrayList<>();
    if (!(function instanceof MethodDeclaration method)) {
      return uses;
    }
    JavaFile file = Member.of(method).file();
    for (Callers.Call call : Program.callers(method).calls()) {
      if (!call.byNameAlone()
          || (Code.isSame(Member.of(call.node()).file(), file) && !isCallback(method))) {
        uses.add(call.node());
      }
    }
    if (Syntax.parent(method) instanceof ObjectCreationExpr anonymous) {
      Branches.within(method, ThisExpr.class).stream()
          .filter(Repetitions::isHandedOver)
          .forEach(uses::add);
      uses.addAll(
          anonymous.findAll(
              MethodCallExpr.class,
              call ->
                  call.getName().equals(method.getName())
                      && Program.callees(call).stream()
                          .anyMatch(callee -> Code.isSame(callee, method))));
      if (isCallback(method)) {
        uses.add(anonymous);
      }
    } else if (isCallback(method)) {
      uses.addAll(handOversOf(Member.of(method)));
    }
    return uses;
  }

  private static List<Expression> handOversOf(Member callback) {
    String type = callback.type().name();
    Set<Member> users = new LinkedHashSet<>();
    callback.file().mentioning("this").stream()
        .filter(member -> Code.isSame(member.type(), callback.type()))
        .forEach(users::add);
    callback.file().inSight(type, List.of()).files().stream()
        .limit(MAX_FORK)
        .forEach(file -> users.addAll(file.mentioning(type)));
    return users.stream()
        .flatMap(user -> user.findAll(Expression.class).stream())
        .filter(
            argument ->
                !argument.isMethodCallExpr() && Syntax.parent(argument) instanceof MethodCallExpr)
        .filter(
            argument ->
                Program.typeOf(argument)
                        .flatMap(TypeName::header)
                        .filter(given -> Code.isSame(given.type(), callback.type()))
                        .isPresent()
                    && isHandedOver(argument))
        .toList();
  }

  /** An argument of a call that may run it, later or at once. */
  private static boolean isHandedOver(Expression argument) {
    return Syntax.parent(argument) instanceof MethodCallExpr call
        && Syntax.argumentIndex(call, argument) >= 0
        && !Calls.makesText(call)
        && (argument.isObjectCreationExpr()
            || Names.waits(call.getNameAsString())
            || BoundWords.startsTask(call.getNameAsString())
            || Program.callees(call).isEmpty());
  }
}
