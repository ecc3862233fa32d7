package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Loop;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.scenario.ConfiguredValues;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Digest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Collects the normal form of one site's slice. Not for several threads at once. */
public final class NormalForm {

  private final Node site;
  private final Inputs inputs;
  private final Places places = new Places();
  private final Set<Node> lowered = Syntax.identitySet();
  private final Set<Node> overridden = Syntax.identitySet();
  private final List<Node> loops = new ArrayList<>();

  /** Neither the order of these texts matters, nor how often each comes up. */
  private final Set<String> texts = new TreeSet<>();

  private final Set<String> inputTexts = new TreeSet<>();

  /** {@code configured} gives the values of a lookup by key, or of an injected variable. */
  public NormalForm(
      Slice slice,
      Configuration configuration,
      Function<Node, List<ConfiguredValues.Configured>> configured) {
    site = slice.site();
    inputs = new Inputs(this, configuration, configured);
    places.add(slice.site());
    inputs.homeFiles.add(Member.of(slice.site()).file());
  }

  /**
   * The site's own expression, or a loop's header, with no regard to where its values come from.
   */
  public static String ofSite(Node site) {
    Graph graph = new Graph(Graph.Detours.NONE);
    Lowering lowering = new Lowering(graph, site, Focus.onValue(), null, true);
    List<Node> code =
        site instanceof Statement loop && Syntax.isLoop(loop)
            ? new Loop(loop).headerParts()
            : List.of(site instanceof Expression part ? Syntax.largestAround(part) : site);
    List<Shape> parts = code.stream().map(lowering.expressions::spelled).toList();
    lowering.emit(new Step(Step.Kind.END, Shape.of("site", parts, ""), null));
    return Digest.of(graph.text(slot -> ""));
  }

  /**
   * Adds the code that repeats a site, waits for its value, or tests its count. {@code isOwnCall}
   * picks among the callers of the site's class.
   */
  public void addRetry(Slice slice, Predicate<Node> isOwnCall) {
    add(slice, isOwnCall, Roots.of(slice, isOwnCall));
  }

  /** Adds the function, or its loop, in which a call asks a policy for the next wait. */
  public void addAsker(MethodCallExpr call) {
    Slice slice = new Slice(call, Form.LINEAR);
    add(
        slice,
        user -> Code.isSame(Member.of(user).file(), Member.of(call).file()),
        Roots.around(slice));
  }

  private void add(Slice slice, Predicate<Node> isOwnCall, Roots roots) {
    roots.marks().forEach(mark -> inputs.homeFiles.add(Member.of(mark).file()));
    inputs.isOwnCall = call -> isOwnCall.test(call) || !setsUpAnotherObject(call);

    Focus focus = Focus.on(roots.marks(), slice::carries);
    List<Graph> graphs = new ArrayList<>();
    List<Graph> beside = new ArrayList<>();
    for (Roots.Root root : roots.outermostFirst()) {
      if (root.isRepetition() || !focus.lowered().contains(root.function())) {
        graphs.add(lower(root, focus));
        Optional.ofNullable(root.retry())
            .filter(retry -> root.isRepetition() && Syntax.isLoop(retry))
            .ifPresent(loops::add);
        beside.addAll(
            root.isRepetition() ? List.of() : graphs.subList(graphs.size() - 1, graphs.size()));
      }
    }
    lowered.addAll(focus.lowered());
    Rewriting.toNormalForm(graphs);
    texts.addAll(spell(graphs, focus, inputTexts));
    inputTexts.add(
        graphs.stream()
            .flatMap(graph -> graph.steps().stream())
            .flatMap(step -> CallLowering.hiddenFromRuns(step).stream())
            .sorted()
            .toList()
            .toString());
    // No run comes by these, so none can excuse a change in them.
    beside.forEach(graph -> inputTexts.add(graph.text(slot -> "")));
    inputs.isOwnCall = call -> true;
  }

  /**
   * Adds one step of a policy. The arguments of steps with the same name keep their order, since
   * the last one wins.
   */
  public void addStep(String name, List<Expression> arguments, Node code) {
    places.add(code instanceof MethodCallExpr call ? call.getName() : code);
    List<Object> parts =
        new ArrayList<>(
            List.of(
                name, texts.stream().filter(text -> text.startsWith("[" + name + ",")).count()));
    for (Expression argument : arguments) {
      parts.add(valuesOf(argument).texts());
      if (Program.constant(argument).orElse(null) instanceof String text && text.contains("${")) {
        parts.add(inputs.ofPlaceholders(text, argument).texts());
      }
    }
    texts.add(parts.toString());
  }

  /** Adds a step that no formula reads. A function that it is given counts with its body. */
  public void addOption(String name, List<Expression> arguments, Node code) {
    places.add(code instanceof MethodCallExpr call ? call.getName() : code);
    List<Object> parts = new ArrayList<>(List.of("option", name));
    for (Expression argument : arguments) {
      parts.add(
          FailureTests.spell(argument, places::add)
              .orElseGet(() -> valuesOf(argument).texts().toString()));
    }
    texts.add(parts.toString());
  }

  /** Adds each piece of code, with the conditions that lead to it. */
  public void addEach(Collection<? extends Node> code) {
    for (Node piece : code) {
      addFact(textAround(piece), List.of(piece));
    }
  }

  /** Those that make the attempts, of the retries that were added. */
  public List<Node> loops() {
    return List.copyOf(loops);
  }

  /** Adds something that no run shows, and the code that it stands for. */
  public void addFact(String fact, Collection<? extends Node> code) {
    texts.add(fact);
    inputTexts.add(fact);
    code.forEach(places::add);
  }

  public SliceForm done(String family, Set<String> uses) {
    return new SliceForm(
        Digest.of(family + texts), Digest.of(inputTexts.toString()), places.parts(), uses);
  }

  Places places() {
    return places;
  }

  void placeOf(ConfiguredValues.Configured value) {
    places.add(value.path(), value.line(), value.value().toString());
  }

  /** Whether a graph of the slice has the code already. */
  boolean isLowered(Node code) {
    return Branches.function(code).filter(lowered::contains).isPresent();
  }

  /** What an expression can be, wherever it stands. */
  Inputs.Values valuesOf(Expression code) {
    Variable passedOn =
        Program.variable(code)
            .filter(variable -> !variable.outlivesCall() && !code.isCastExpr())
            .orElse(null);
    if (passedOn != null) {
      return inputs.of(new Slot(Slot.Kind.GIVEN, passedOn, passedOn.typeName(), null));
    }
    Graph graph = new Graph(Graph.Detours.NONE);
    Focus focus = Focus.onValue();
    new Lowering(graph, code, focus, null, true).lowerValue(code);
    Rewriting.toNormalForm(List.of(graph));
    String text = spell(List.of(graph), focus, new HashSet<>()).toString();
    List<Step> steps = graph.steps();
    Shape value =
        (steps.size() == 2 && steps.get(1).shape.operands.size() == 1)
            ? steps.get(1).shape.operands.get(0)
            : null;
    if (value != null && value.constant != null) {
      return new Inputs.Values(Set.of(value.label), value);
    }
    // A value that is only passed on is the same at either end.
    return (value != null && value.slot != null) ? inputs.of(value.slot) : Inputs.Values.of(text);
  }

  /**
   * A store or a comparison, with the conditions that lead to it and what its function makes of it.
   */
  String textAround(Node code) {
    Node function = Branches.function(code).orElse(null);
    if (function == null) {
      return Code.text(code);
    }
    Focus focus = Focus.onValue().pinning(code);
    Graph graph = new Graph(Graph.Detours.NONE);
    new Lowering(graph, function, focus, null, false).body();
    Rewriting.toNormalForm(List.of(graph));
    graph.steps().forEach(step -> step.shape.sources().forEach(places::add));
    // Of the state that the conditions read, nothing more is followed.
    return graph.text(
        slot ->
            (slot.lookup != null
                    || (slot.variable != null
                        && Syntax.mentionsVariable(code, slot.variable::equals)))
                ? inputs.of(slot).digest()
                : "");
  }

  /**
   * A construction, or a link in a chain that starts with one, as {@code Tasks.of(x).retry(3)}
   * does.
   */
  private boolean setsUpAnotherObject(Node call) {
    Node start = call;
    while (start instanceof MethodCallExpr link && link.getScope().isPresent()) {
      start = link.getScope().get();
    }
    boolean isFresh =
        start instanceof ObjectCreationExpr
            || (start instanceof Expression type
                && Syntax.isTypeName(type)
                && !Code.isSame(Syntax.parent(start), call));
    return call instanceof ObjectCreationExpr
        || (isFresh && !Syntax.contains(call, site) && !Syntax.contains(site, call));
  }

  private static Graph lower(Roots.Root root, Focus focus) {
    Graph graph = new Graph(root.detours());
    new Lowering(graph, root.function(), focus, root.retry(), root.answers()).body();
    return graph;
  }

  /** The graphs' texts, once each input that has one value is replaced by that. */
  private Set<String> spell(List<Graph> graphs, Focus focus, Set<String> ofInputs) {
    List<Step> steps = graphs.stream().flatMap(graph -> graph.steps().stream()).toList();
    Set<Slot> stored =
        steps.stream()
            .map(step -> step.target)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    boolean changed = false;
    for (Step step : steps) {
      Shape before = step.shape;
      step.shape =
          Shapes.substituted(before, slot -> stored.contains(slot) ? null : inputs.of(slot).only());
      changed |= !Code.isSame(before, step.shape);
      step.shape.sources().forEach(places::add);
    }
    if (changed) {
      Rewriting.toNormalForm(graphs);
    }
    Set<String> spelled = new TreeSet<>();
    graphs.forEach(
        graph ->
            spelled.add(
                graph.text(
                    slot -> {
                      String digest = inputs.of(slot).digest();
                      ofInputs.add(digest);
                      return digest;
                    })));
    for (Node method :
        focus.overridable().stream()
            .sorted(Comparator.comparing(one -> Member.of(one).toString()))
            .toList()) {
      if (overridden.add(method)) {
        for (CallableDeclaration<?> other : Program.overrides((CallableDeclaration<?>) method)) {
          if (!focus.lowered().contains(other) && Operations.isSmall(other)) {
            String text = textOf(other);
            texts.add(text);
            inputTexts.add(text);
          }
        }
      }
    }
    ofInputs.remove("");
    return spelled;
  }

  private String textOf(CallableDeclaration<?> override) {
    places.add(override.getName());
    Focus focus = Focus.onValue();
    Graph graph = lower(new Roots.Root(override, override, true, Graph.Detours.NONE, false), focus);
    Rewriting.toNormalForm(List.of(graph));
    return spell(List.of(graph), focus, new HashSet<>()).toString();
  }
}
