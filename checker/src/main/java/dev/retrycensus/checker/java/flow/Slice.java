package dev.retrycensus.checker.java.flow;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Words;
import dev.retrycensus.registry.Family;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The code that decides whether a site has another attempt, and how long that waits: where its
 * value goes, what counts its attempts, and each function on the way to the loop that repeats it.
 */
public final class Slice {
  private final Node site;
  private final Form form;
  private final List<ValueFlow> flows = new ArrayList<>();
  private final Predicate<Expression> carries;

  /**
   * One function of the slice.
   *
   * @param anchor the site, a wait for its value, or a call that leads to either
   */
  public record Part(Node anchor, Route route) {

    /** The loop of this function that makes the attempts, so that its callers do not. */
    public Optional<Loop> loop() {
      if (Syntax.isLoop(anchor)) {
        return Optional.of(new Loop((Statement) anchor));
      }
      boolean handedOver = false;
      for (Node outer = Syntax.parent(anchor);
          outer != null && !handedOver;
          outer = Syntax.parent(outer)) {
        if (Syntax.isLoop(outer)
            && new Loop((Statement) outer).makesAttempts()
            && !Calls.startsTask(anchor)) {
          return Optional.of(new Loop((Statement) outer));
        }
        handedOver = outer instanceof BodyDeclaration || Calls.startsTask(outer);
      }
      return Optional.empty();
    }

    /** The calls of the method that holds the anchor. */
    public Callers callers() {
      return Branches.enclosing(anchor, CallableDeclaration.class::isInstance)
          .map(callee -> Program.callers((CallableDeclaration<?>) callee))
          .orElse(new Callers(List.of(), true));
    }
  }

  public Slice(Node site, Form form) {
    this.site = site;
    this.form = form;
    if (form == Form.READ) {
      // The site may be the header's name, and the value is what the call around it returns.
      Expression name = (Expression) site;
      while (Syntax.parent(name) instanceof MethodCallExpr call
          && call.getArguments().isEmpty()
          && HeaderWords.convertsName(call.getNameAsString())) {
        name = call;
      }
      if (comparesName(site)) {
        Branches.enclosing(site, Statement.class::isInstance).stream()
            .flatMap(test -> Branches.within(test, MethodCallExpr.class).stream())
            .filter(call -> Names.property(call.getNameAsString()).equals("value"))
            .forEach(value -> flows.add(ValueFlow.ofText(value)));
      } else {
        flows.add(
            ValueFlow.ofText(
                !(site instanceof MethodCallExpr)
                        && Syntax.parent(name) instanceof MethodCallExpr lookup
                    ? lookup
                    : name));
      }
    } else if (form.family() == Family.GROWTH) {
      origins(site).forEach(origin -> flows.add(ValueFlow.of(origin)));
    }
    carries = flows.stream().map(ValueFlow::carriers).reduce(any -> false, Predicate::or);
  }

  /**
   * Whether a mention of a header's name is held against another name, and is no key that a value
   * is asked for by.
   */
  public static boolean comparesName(Node name) {
    return Syntax.parent(name) instanceof SwitchEntry
        || (Syntax.parent(name) instanceof MethodCallExpr call
            && Words.of(call.getNameAsString()).has("equals"));
  }

  public Node site() {
    return site;
  }

  public Form form() {
    return form;
  }

  /** Whether the site is the repetition itself, and has no value that is waited for. */
  public boolean isRepetition() {
    return form.family() == Family.RETRY_LOOP;
  }

  public Optional<Counter> counter() {
    return form.family() == Family.GROWTH ? Counter.of(site, form) : Optional.empty();
  }

  /** The expressions that carry the site's value, nearest first. */
  public List<ValueFlow.Step> steps() {
    return flows.stream().flatMap(flow -> flow.steps().stream()).toList();
  }

  public boolean carries(Expression expression) {
    return carries.test(expression);
  }

  /** Whether the value is followed to its end, and nothing waits for it. */
  public boolean reachesNoWait() {
    return !flows.isEmpty()
        && flows.stream().allMatch(flow -> !flow.leavesSight() && flow.waits().isEmpty());
  }

  /** Whether the site's value is held against another. */
  public boolean isCompared() {
    return steps().stream()
        .anyMatch(
            step -> Syntax.parent(step.value()) instanceof BinaryExpr test && Term.isOrder(test));
  }

  /** The calls that wait for the site's value. */
  public List<ValueFlow.Step> waits() {
    return flows.stream().flatMap(flow -> flow.waits().stream()).toList();
  }

  /**
   * The site's own part, those of its callers up to a loop if they are asked for, and those of its
   * waits.
   */
  public List<Part> parts(boolean withCallers) {
    List<Part> parts = new ArrayList<>(List.of(new Part(site, Route.HERE)));
    for (int i = 0; i < parts.size() && withCallers; i++) {
      Part part = parts.get(i);
      if (part.route().goesOn() && part.loop().isEmpty()) {
        Callers callers = part.callers();
        callers
            .calls()
            .forEach(call -> parts.add(new Part(call.node(), part.route().through(call, callers))));
      }
    }
    waits().stream()
        .filter(wait -> wait.entry() == null)
        .forEach(wait -> parts.add(new Part(wait.value(), wait.route())));
    return parts;
  }

  /** The conditions that stand between a part's anchor and its next run. */
  public List<Guard> guards(Part part) {
    return new Guards(part, this).all();
  }

  /** A switch statement has no value of its own. */
  private static List<Expression> origins(Node site) {
    if (site instanceof Expression value) {
      return List.of(value);
    }
    return Stream.<Expression>concat(
            Branches.results(site).stream(), Branches.within(site, AssignExpr.class).stream())
        .toList();
  }
}
