package dev.retrycensus.checker.java.detect.policy;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.library.Argument;
import dev.retrycensus.checker.library.Call;
import dev.retrycensus.checker.library.LibraryRule;
import dev.retrycensus.checker.library.PolicyExtent;
import dev.retrycensus.checker.library.PolicySchedule;
import dev.retrycensus.checker.library.PolicyUse;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Units;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The steps around a site that mean something to its library, in the order in which Java runs them.
 */
public final class LibrarySteps {
  private final Expression site;
  private final PolicyCalls search;
  private final Node own;
  private final List<LibraryRule> rules;
  private final List<Node> steps;

  private LibrarySteps(Expression site, PolicyCalls search, Node own) {
    this.site = site;
    this.search = search;
    this.own = own;
    this.rules = callOf(own, LibrarySteps::valueAsWritten).rules();
    Set<Node> known = Syntax.identitySet();
    for (Node step : search.steps()) {
      boolean isForeign =
          step instanceof MemberValuePair ? !known.contains(Syntax.parent(step)) : isNamesake(step);
      if (Code.isSame(step, own)
          || (!isForeign && PolicyExtent.reads(rules, callOf(step, LibrarySteps::shapeOf)))) {
        known.add(step);
      }
    }
    boolean copies = PolicyExtent.isImmutable(rules);
    steps =
        search.steps().stream()
            .filter(known::contains)
            .filter(step -> !copies || Code.isSame(step, own) || !isLost(step, known))
            .toList();
  }

  /**
   * A template or a client is read by the formula of the policy that it is handed, if that takes it
   * in.
   */
  public static LibrarySteps of(Expression site) {
    PolicyCalls search = PolicyCalls.around(site);
    Node own =
        search.steps().stream()
            .filter(step -> Code.isSame(step, site))
            .findAny()
            .orElse(search.steps().get(0));
    LibrarySteps plain = new LibrarySteps(site, search, own);
    if (LibraryUses.formOf(site).orElse(Form.LIBRARY) == Form.LIBRARY) {
      return plain;
    }
    return search.steps().stream()
        .filter(step -> !LibraryUses.rulesOf(step).isEmpty() && !plain.includes(step))
        .map(step -> new LibrarySteps(site, search, step))
        .filter(wider -> wider.includes(own))
        .max(Comparator.comparing(wider -> wider.steps.size()))
        .orElse(plain);
  }

  public List<Node> all() {
    return steps;
  }

  /**
   * The steps that run together: once if none is under a condition, and otherwise with all
   * conditions true and with all false.
   */
  public List<List<Node>> paths() {
    return Stream.of(true, false)
        .limit(steps.stream().anyMatch(step -> runs(step, true) != runs(step, false)) ? 2 : 1)
        .map(
            outcome ->
                steps.stream()
                    .filter(step -> Code.isSame(step, own) || runs(step, outcome))
                    .toList())
        .toList();
  }

  /** One of the {@link #paths} as plain data. {@code values} gives an argument's value, or null. */
  public PolicyUse use(List<Node> path, Function<Expression, @Nullable Object> values) {
    return new PolicyUse(
        path.stream().map(step -> callOf(step, code -> valueOf(code, values))).toList(),
        indexOf(own, path),
        Member.of(site).file().path(),
        Match.anchor(site).line);
  }

  /** The step's arguments from which the library takes a value. */
  public List<Expression> valuesOf(Node step) {
    Call call = callOf(step, LibrarySteps::shapeOf);
    List<Expression> arguments = PolicyCalls.arguments(step);
    return IntStream.range(0, arguments.size())
        .filter(i -> PolicyExtent.takes(rules, call, i))
        .mapToObj(arguments::get)
        .map(code -> CountTest.in(code).map(CountTest::limit).orElse(code))
        .toList();
  }

  /** Whether the step says which failures are retried. */
  public boolean namesFailures(Node step) {
    return PolicyExtent.namesFailures(rules, callOf(step, LibrarySteps::shapeOf));
  }

  /**
   * False for a client, and for a stream with a {@code retry(3)} in it: what uses those is
   * business.
   */
  public static boolean makesPolicy(Expression site) {
    return LibraryUses.rulesOf(site).stream()
        .noneMatch(
            rule -> rule.form() == Form.CLIENT || (!rule.grows() && !rule.receivers().isEmpty()));
  }

  /** Whether this other use of a library is a part of the site's policy. */
  boolean includes(Node other) {
    int index = indexOf(other, steps);
    return index >= 0
        && PolicyExtent.of(use(steps, LibrarySteps::valueAsWritten))
            .filter(extent -> extent.includes(index))
            .isPresent();
  }

  /** Whether the search from this site came upon the other. */
  boolean reaches(LibrarySteps other) {
    return indexOf(other.site, search.steps()) >= 0;
  }

  boolean isSwitchedOff() {
    return paths().stream()
        .allMatch(path -> PolicySchedule.isSwitchedOff(use(path, LibrarySteps::valueAsWritten)));
  }

  /** A number as the catalogue takes it, and a unit as a {@code TimeUnit}. */
  public static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Number number) {
      return Arithmetic.isWhole(number)
          ? (Object) number.longValue()
          : (Object) Double.valueOf(number.toString());
    }
    return value instanceof ChronoUnit unit ? Units.ofConstant(unit.name()) : value;
  }

  /** A {@code retry(...)} on something else than the site's kind of receiver. */
  private boolean isNamesake(Node step) {
    return step instanceof MethodCallExpr call
        && rules.stream()
            .anyMatch(
                rule -> !rule.receivers().isEmpty() && rule.name().equals(call.getNameAsString()))
        && LibraryUses.rulesOf(call).isEmpty();
  }

  private boolean runs(Node step, boolean outcome) {
    return PolicyCalls.runs(step, site, outcome);
  }

  private static int indexOf(Node step, List<Node> all) {
    return IntStream.range(0, all.size())
        .filter(i -> Code.isSame(all.get(i), step))
        .findFirst()
        .orElse(-1);
  }

  /** Whether the result of a run of setters is thrown away. */
  private boolean isLost(Node step, Set<Node> known) {
    return step instanceof MethodCallExpr call
        && (Branches.isDiscarded(call)
            || (Syntax.parent(call) instanceof MethodCallExpr next
                && (known.contains(next)
                    || !(Syntax.contains(next, site)
                        || BoundWords.runsPolicy(next.getNameAsString())))
                && Syntax.argumentIndex(next, call) < 0
                && isLost(next, known)));
  }

  private Call callOf(Node step, Function<Expression, @Nullable Object> values) {
    List<Argument> arguments =
        PolicyCalls.arguments(step).stream()
            .map(
                code ->
                    new Argument(
                        Code.text(code), values.apply(code), Names.unit(Syntax.nameOf(code))))
            .toList();
    int line = Match.anchor(step).line;
    if (step instanceof MemberValuePair attribute) {
      String annotation =
          ((AnnotationExpr) attribute.getParentNode().orElseThrow()).getName().getIdentifier();
      return new Call(annotation, attribute.getNameAsString(), arguments, List.of(), line, false);
    }
    if (step instanceof Expression code) {
      return new Call(
          Uses.stepQualifier(code),
          Uses.stepName(code),
          arguments,
          LibraryUses.rulesOf(code),
          line,
          search.precedes(step));
    }
    String parent = Member.of(site).type().supertypes().get(0);
    return new Call(
        "",
        parent,
        arguments,
        new LibraryUses(Member.of(step).file()).constructing(parent),
        line,
        false);
  }

  private static @Nullable Object valueOf(
      Expression code, Function<Expression, @Nullable Object> values) {
    CountTest test = CountTest.in(code).orElse(null);
    if (test != null && values.apply(test.limit()) instanceof Long limit) {
      return new Argument.Count(Math.max(1, limit + (double) test.more()));
    }
    Object shape = shapeOf(code);
    return shape != null ? shape : values.apply(code);
  }

  private static @Nullable Object valueAsWritten(Expression code) {
    return plain(Program.constant(code).orElse(null));
  }

  /** The value of an argument that is no setting: null, types, or a function. */
  private static @Nullable Object shapeOf(Expression code) {
    if (code.isNullLiteralExpr()) {
      return Argument.NULL;
    }
    if (CountTest.in(code).isPresent()) {
      return new Argument.Count(Double.NaN);
    }
    return NamedTypes.in(code)
        .<Object>map(Argument.Types::new)
        .orElse(code.isLambdaExpr() ? Argument.FUNCTION : null);
  }
}
