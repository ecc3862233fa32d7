package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.lower.JavaProgram;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.scenario.AdviceRuns;
import dev.retrycensus.checker.scenario.Assumptions;
import dev.retrycensus.checker.scenario.Footprint;
import dev.retrycensus.checker.scenario.Policy;
import dev.retrycensus.checker.scenario.RetryRuns;
import dev.retrycensus.checker.scenario.SettingValues;
import dev.retrycensus.checker.scenario.Site;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Family;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Hands sites and expressions of the syntax trees to the runs. Not for several threads at once. */
final class Scenarios {
  private final Tree tree;

  Scenarios(Configuration configuration) {
    tree = new Tree(new JavaProgram(), configuration);
  }

  Tree tree() {
    return tree;
  }

  /** What repeats a site of which no run is made. */
  List<Footprint> withoutRuns(Slice slice) {
    Site site = siteOf(slice);
    return slice.form() == Form.WRITE
        ? List.of(Footprint.alone(site))
        : Footprint.withoutRuns(tree, site);
  }

  /** For a site that {@link #canRun}. */
  RetryRuns runs(Slice slice, @Nullable Policy policy, Assumptions assumptions) {
    return runs(siteOf(slice), policy, assumptions);
  }

  private RetryRuns runs(Site site, @Nullable Policy policy, Assumptions assumptions) {
    RetryRuns near = new RetryRuns(tree, site, policy, assumptions);
    if (policy == null || near.isRepeatedInSight()) {
      return near;
    }
    RetryRuns far = new RetryRuns(tree, site, policy.anywhere(), assumptions);
    return far.isRepeatedInSight() ? far : near;
  }

  /** {@code member} is one of the policy's class. Empty where the code does not run. */
  Optional<Policy> policy(Expression code, Member member, Predicate<Node> isNearUse) {
    return JavaProgram.pointOf(code)
        .map(
            made ->
                Policy.of(
                    tree,
                    made,
                    JavaProgram.typeDeclaring(member),
                    use -> isNearUse.test(NodeSpan.nodeOf(use))));
  }

  /** The retries in sight that ask the policy what to do. */
  Map<Site, RetryRuns> users(Policy policy, Assumptions assumptions) {
    Map<Site, RetryRuns> found = new LinkedHashMap<>();
    for (Site use : policy.repeatedUses(tree)) {
      RetryRuns runs = runs(use, policy, assumptions);
      if (runs.isRepeatedInSight()) {
        found.put(use, runs);
      }
    }
    return found;
  }

  /** Whether runs are worth making, where the syntax shows no wait for a value. */
  boolean mayBeWaitedFor(Slice slice) {
    Site site = siteOf(slice);
    // The syntax does not show who runs a function.
    return (!slice.reachesNoWait() || site.isInFunction(tree)) && site.isInRetryThatWaits(tree);
  }

  /** False for a site that stands in no code that runs, such as an annotation. */
  static boolean canRun(Node site) {
    return JavaProgram.pointOf(site).isPresent();
  }

  AdviceRuns advice(Slice slice, Assumptions assumptions) {
    String name =
        Program.constant((Expression) slice.site()).orElse(null) instanceof String text
            ? text
            : "Retry-After";
    Advice.Use use =
        slice.reachesNoWait()
            ? Advice.Use.NO_WAIT
            : slice.waits().isEmpty() ? Advice.Use.UNKNOWN : Advice.Use.WAIT;
    AdviceRuns.Read read =
        new AdviceRuns.Read(
            name,
            HeaderWords.countsMillis(name)
                || HeaderWords.countsMillis(Syntax.nameOf((Expression) slice.site())),
            Slice.comparesName(slice.site()),
            use,
            procedure -> isStrategy(NodeSpan.nodeOf(procedure.span())));
    return new AdviceRuns(tree, siteOf(slice), read, assumptions);
  }

  /** At least one case, with a value for each expression. */
  List<SettingValues.Case> values(List<Expression> code, Assumptions assumptions) {
    List<Optional<Point>> points =
        code.stream()
            .map(
                one ->
                    one.isLiteralExpr()
                        ? Optional.<Point>empty()
                        : JavaProgram.pointOf(one)
                            .filter(point -> point.span().equals(new NodeSpan(one))))
            .toList();
    List<Point> computed = points.stream().flatMap(Optional::stream).toList();
    List<SettingValues.Case> cases =
        computed.isEmpty()
            ? List.of(new SettingValues.Case("", List.of(), List.of()))
            : SettingValues.of(tree, computed, assumptions);
    List<SettingValues.Case> all = new ArrayList<>();
    for (SettingValues.Case one : cases) {
      Iterator<Optional<Object>> found = one.values().iterator();
      List<Optional<Object>> values = new ArrayList<>();
      List<Schedule.Input> restsOn = new ArrayList<>(one.restsOn());
      for (int i = 0; i < code.size(); i++) {
        Expression own = code.get(i);
        values.add(
            points.get(i).isPresent()
                ? found.next().or(() -> Program.constant(own))
                : constant(own, restsOn));
      }
      all.add(new SettingValues.Case(one.name(), values, restsOn));
    }
    return all;
  }

  static RetryRuns.Test testOf(Term term) {
    return new RetryRuns.Test(new NodeSpan(term.atom()), term.holds());
  }

  /** What stands in an annotation can only be a constant. */
  private static Optional<Object> constant(Expression code, List<Schedule.Input> restsOn) {
    Optional<Object> value = Program.constant(code);
    Expression first = Program.variable(code).flatMap(Variable::initializer).orElse(null);
    if (first != null && value.orElse(null) instanceof Number number) {
      restsOn.add(
          new Schedule.Input(
              Code.text(code) + " = " + Units.show(number),
              Member.of(first).file().path(),
              Syntax.begin(first).line));
    }
    String name = Syntax.nameOf(code);
    return value.or(
        () ->
            Optional.<Object>of(name)
                .filter(any -> Names.isUpperCase(name) && !BoundWords.isSetting(name)));
  }

  /** For a loop, or a way back, that {@link #canRun}. */
  static Site repetitionAt(Node code, Form form) {
    return new Site(
        form.reenters() ? Site.Kind.REENTRY : Site.Kind.LOOP,
        new NodeSpan(code),
        JavaProgram.pointOf(code).orElseThrow(),
        null);
  }

  private static Site siteOf(Slice slice) {
    Site.Kind kind;
    if (slice.isRepetition()) {
      kind = slice.form().reenters() ? Site.Kind.REENTRY : Site.Kind.LOOP;
    } else {
      kind = slice.form().family() == Family.RETRY_AFTER ? Site.Kind.READ : Site.Kind.GROWTH;
    }
    return new Site(
        kind,
        new NodeSpan(slice.site()),
        JavaProgram.pointOf(slice.site()).orElseThrow(),
        slice.counter().map(Scenarios::counterOf).orElse(null));
  }

  private static Site.Counter counterOf(Counter counter) {
    List<Site.Counter.Source> sources = new ArrayList<>();
    for (Counter.Source source :
        counter.feedsBack() ? List.<Counter.Source>of() : counter.sources()) {
      Expression mention = source.mention();
      if (Counting.countsDown(mention)) {
        sources.clear();
        break;
      }
      Optional<Variable> variable =
          mention instanceof MethodCallExpr getter ? Program.property(getter) : source.variable();
      if (!Program.isConstant(mention)) {
        sources.add(
            new Site.Counter.Source(
                Syntax.nameOf(mention),
                Program.typeOf(mention).map(TypeName::simple).orElse(""),
                new NodeSpan(mention),
                variable.flatMap(JavaProgram::fieldOf).orElse(null)));
      }
    }
    return new Site.Counter(
        new NodeSpan(counter.operand()), counter.name(), counter.feedsBack(), sources);
  }

  /** A method or a lambda that a library asks how long to wait. */
  private static boolean isStrategy(Node function) {
    if (function instanceof MethodDeclaration method) {
      String name = method.getNameAsString();
      boolean isAsked =
          method.isAnnotationPresent("Override")
              || (Program.callers(method).calls().isEmpty()
                  && !HeaderWords.mentionsRetryAfter(name));
      return isAsked
          && TypeNames.isAmount(Code.typeOf(method))
          && (Names.timing(name) != Timing.NONE
              || Names.timing(Member.of(method).type().name()) == Timing.DELAY);
    }
    // A limit elsewhere in the builder's chain has the library cut the delay.
    return function instanceof LambdaExpr lambda
        && Names.timing(Calls.calledName(function.getParentNode().orElseThrow())) != Timing.NONE
        && Branches.within(Syntax.largestAround(lambda), MethodCallExpr.class).stream()
            .noneMatch(
                step ->
                    BoundWords.carrierOfSetting(step.getNameAsString())
                        .filter(carrier -> carrier != Carrier.MAX_ATTEMPTS)
                        .isPresent());
  }
}
