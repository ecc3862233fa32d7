package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.normal.Neighbours.Neighbour;
import dev.retrycensus.checker.scenario.Assumptions;
import dev.retrycensus.checker.scenario.CallPath;
import dev.retrycensus.checker.scenario.Footprint;
import dev.retrycensus.checker.scenario.Repetition;
import dev.retrycensus.checker.scenario.SettingValues;
import dev.retrycensus.checker.scenario.Site;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the normal form of one site's slice. Not for several threads at once. */
public final class NormalForm {
  /** Past so many procedures beside a retry's own, their text stands for them. */
  static final int MOST_NEIGHBOURS = 64;

  /**
   * In steps. A larger procedure that waits for the value is an event loop, which waits for much
   * else.
   */
  private static final int LARGEST_WAITER = 60;

  private static final Pattern TYPE_NAME = Pattern.compile("\\b[A-Z]\\w+");

  private final Tree tree;
  private final CallPath path;
  private final Trail trail = new Trail();
  private final Neighbours neighbours;
  private final WrittenCode written;

  /** Neither the order of these texts matters, nor how often each comes up. */
  private final Set<String> texts = new TreeSet<>();

  /** Those of what no run shows, so that no run can excuse a change in it. */
  private final Set<String> unseenTexts = new TreeSet<>();

  private final Set<Object> visited = new HashSet<>();

  /** The types that its catch clauses and class literals name. */
  private final Set<String> caught = new HashSet<>();

  private @Nullable Set<String> singledOut;

  /** {@code path} is the way by which the retry comes to code that others share. */
  public NormalForm(Tree tree, CallPath path) {
    this.path = path;
    this.tree = tree;
    neighbours = new Neighbours(tree);
    written = new WrittenCode(tree, path, trail);
  }

  /**
   * Adds the code that repeats a site, and the code that has a hand in its count or takes its
   * value.
   *
   * @param holdsEveryCall whether a caller out of sight may act on whatever the code does
   */
  public void addRetry(Footprint footprint, boolean holdsEveryCall) {
    Repetition repetition = footprint.repetition();
    Root root = Root.of(repetition, holdsEveryCall);
    Needs needs = new Needs(tree, footprint, Set.of());
    Graph graph = graphOf(root, needs);
    List<Neighbour> near = new ArrayList<>();
    List<Field> counts = countsIn(graph);
    if (repetition.loop() == null) {
      for (Field stepped : steppedIn(needs)) {
        List<Neighbour> tests = neighbours.testing(stepped);
        if (!counts.contains(stepped) && !tests.isEmpty()) {
          needs.pinned.add(stepped);
        }
        near.addAll(tests);
      }
      graph = needs.pinned.isEmpty() ? graph : graphOf(root, needs);
      counts = countsIn(graph);
    }
    counts.forEach(count -> near.addAll(neighbours.changing(count)));
    texts.add(spell(graph, needs));
    addDefaults(footprint);
    graph.steps().stream()
        .filter(OutsideSteps::isHiddenFromRuns)
        .map(step -> step.shape.label)
        .sorted()
        .reduce(String::concat)
        .ifPresent(unseenTexts::add);
    repetition
        .marks()
        .forEach(mark -> near.add(new Neighbour(mark.procedure(), Set.of(), repetition.marks())));
    if (repetition.kind() == Repetition.Kind.UNSEEN) {
      near.addAll(neighbours.questionsBeside(repetition.root()));
      boolean isGivenCount =
          graph.steps().stream()
              .flatMap(step -> step.reads().stream())
              .anyMatch(
                  slot ->
                      slot.origin instanceof Slot.OfLocal own
                          && own.local().isNamed()
                          && TypeNames.isAmount(slot.type)
                          && !Vocabulary.namesClock(own.local().name()));
      near.addAll(
          isGivenCount && !needs.carriers.contains(repetition.root())
              ? neighbours.calling(repetition.root())
              : List.of());
    }
    near.removeIf(one -> needs.inlined.contains(one.procedure()));
    near.forEach(one -> addNeighbour(one, footprint, Set.of()));
    followValue(needs);
  }

  /** Adds the procedure in which a call asks a policy for the next wait. */
  public void addAsker(Point call) {
    addRetry(Footprint.alone(new Site(Site.Kind.GROWTH, call.span(), call, null)), false);
  }

  /**
   * Adds one step of a policy. Steps with the same name keep their order, since the last one wins.
   */
  public void addStep(String name, List<Argument> arguments, boolean isOrdered) {
    long turn = isOrdered ? texts.stream().filter(text -> text.startsWith(name + " ")).count() : 0;
    List<Shape> values = Shapes.inMillis(arguments.stream().map(this::valueOf).toList());
    boolean areTypes = values.stream().allMatch(value -> value.label.endsWith(".class"));
    values.stream()
        .filter(any -> areTypes)
        .forEach(type -> caught.add(type.label.replace(".class", "")));
    texts.add(
        name
            + " "
            + turn
            + (areTypes
                    ? values.stream().map(Shape::key).sorted()
                    : values.stream().map(Shape::key))
                .toList());
  }

  /** Adds a method that a library asks whether, or when, to try again. */
  public void addDecision(Procedure method) {
    addFact(method.name() + shapeOf(method).key());
  }

  /** Adds something that no run shows. */
  public void addFact(String fact) {
    texts.add(fact);
    unseenTexts.add(fact);
  }

  /** How the code of an operation sorts its failures into those that the slice tells apart. */
  public Set<String> failuresSortedBy(List<Point> operation) {
    if (singledOut == null) {
      singledOut =
          texts.stream()
              .flatMap(text -> TYPE_NAME.matcher(text).results())
              .map(MatchResult::group)
              .filter(name -> !name.matches("(Interrupted|Runtime)?Exception|Throwable|Error"))
              .filter(name -> TypeNames.isException(name) || caught.contains(name))
              .collect(Collectors.toSet());
    }
    return SortedFailures.in(operation, singledOut, tree);
  }

  public String digest(String family) {
    return Digest.of(family + texts + neighbours.unlisted);
  }

  /** Of the part that says where settings and counts come from, and of what no run shows. */
  public String digestOfInputs() {
    return Digest.of(unseenTexts.toString() + neighbours.unlisted);
  }

  public Trail trail() {
    return trail;
  }

  /**
   * A default is held though every caller in the tree gives another value, since the next one may
   * not.
   */
  private void addDefaults(Footprint footprint) {
    for (Field field : footprint.slice().fields()) {
      if (!field.isFinal() && TypeNames.isAmount(field.type()) && tree.fields().isSetting(field)) {
        Sources.defaultOf(field, tree)
            .filter(
                value ->
                    footprint.firstValues(field).stream()
                        .noneMatch(read -> Shape.constant(read.content()).equals(value)))
            .ifPresent(this::addShape);
      }
    }
  }

  /**
   * Follows the site's value through the fields and results that it is left in, unless the graph
   * waits for it.
   */
  private void followValue(Needs first) {
    Set<Object> received = new LinkedHashSet<>();
    Deque<Needs> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      Needs needs = pending.remove();
      for (Object carrier : needs.waitsForSite ? Set.of() : needs.carriers) {
        boolean leaves =
            carrier instanceof Field || carrier.equals(needs.footprint.repetition().root());
        if (leaves && received.add(carrier)) {
          neighbours.receiving(carrier).stream()
              .filter(one -> !first.inlined.contains(one.procedure()))
              .forEach(
                  one ->
                      addNeighbour(one, first.footprint, Set.of(carrier)).ifPresent(pending::add));
        }
      }
    }
  }

  /** Returns what it found, unless the site's value ends here or is mixed with the time of day. */
  private Optional<Needs> addNeighbour(Neighbour neighbour, Footprint retry, Set<Object> received) {
    Procedure procedure = neighbour.procedure();
    if (!visited.add(List.of(neighbour, received))) {
      return Optional.empty();
    }
    if (visited.size() > MOST_NEIGHBOURS) {
      addShape(written.of(procedure, Set.of(procedure), retry));
      return Optional.empty();
    }
    Needs needs = new Needs(tree, retry.beside(procedure, neighbour.calls()), received);
    needs.pinned.addAll(neighbour.pinned());
    Graph graph = graphOf(new Root(procedure, null, neighbour.pinned().isEmpty(), false), needs);
    if (received.isEmpty() || (needs.waitsForSite && graph.steps().size() <= LARGEST_WAITER)) {
      addFact(
          spell(graph, needs)
              + (neighbour.pinned().isEmpty() ? "" : neighbours.entriesTo(procedure)));
      return Optional.empty();
    }
    // Of code that only passes the value on, there is held what it makes of that.

    for (Step step : graph.steps()) {
      if (step.shape.has(Shapes.DELAY)
          && !(step.kind == Step.Kind.END && step.shape.operands.equals(List.of(Shapes.DELAY)))) {
        Graph one = new Graph();
        one.entry.next.add(Step.end(step.shape));
        addFact(spell(one, needs));
      }
    }
    return Optional.of(needs)
        .filter(
            any ->
                graph.steps().stream()
                    .filter(step -> step.shape.has(Shapes.DELAY))
                    .flatMap(step -> step.reads().stream())
                    .allMatch(this::isSetting));
  }

  private Shape valueOf(Argument argument) {
    Shape value =
        argument instanceof Argument.Constant constant
            ? Shape.constant(constant.value()).from(constant.code())
            : valueAt(((Argument.Computed) argument).point());
    trail.add(value);
    return value;
  }

  /** A function counts with its body. */
  private Shape valueAt(Point point) {
    Instruction.Definition definition = (Instruction.Definition) point.instruction();
    List<Procedure> functions =
        definition instanceof Instruction.Assign assign
                && assign.value() instanceof Expression.Lambda lambda
            ? List.of(lambda.procedure())
            : definition instanceof Instruction.Assign
                ? Instruction.callIn(definition)
                    .map(call -> call.callee().targets())
                    .orElse(List.of())
                : List.of();
    if (!functions.isEmpty()) {
      return Shapes.oneOf(functions.stream().map(this::shapeOf).toList());
    }
    Sources.Found found = Sources.ofLocal(tree, path, point.procedure(), definition.target());
    found.settings().forEach(trail::add);
    Shape spelled = found.value();
    if (spelled.constant != null) {
      return spelled;
    }
    List<Optional<Object>> values =
        SettingValues.of(tree, List.of(point), Assumptions.none().through(path)).stream()
            .map(one -> one.values().get(0))
            .toList();
    // A choice on the way may turn with a setting that is given later.
    return values.contains(Optional.empty())
            || spelled.parts().anyMatch(part -> part.label.equals(Sources.CHOICE))
        ? spelled
        : Shapes.oneOf(values.stream().flatMap(Optional::stream).map(Shape::constant).toList())
            .from(spelled.sources());
  }

  private Shape shapeOf(Procedure function) {
    Needs needs =
        new Needs(
            tree,
            Footprint.alone(
                new Site(Site.Kind.USE, function.span(), function.body().points().get(0), null)),
            Set.of());
    needs.carriers.add(function);
    return Shape.of(spell(graphOf(Root.beside(function), needs), needs));
  }

  private boolean isSetting(Slot slot) {
    return slot.origin instanceof Slot.OfField own
        ? tree.fields().isSetting(own.field())
        : !slot.equals(Slot.TIME)
            && !(slot.origin instanceof Slot.OfLocal own
                && Vocabulary.namesClock(own.local().name()));
  }

  private void addShape(Shape shape) {
    trail.add(shape);
    addFact(shape.key());
  }

  /** Code that is too large even in pieces is held as it is written. */
  private Graph graphOf(Root root, Needs needs) {
    try {
      while (true) {
        int before = needs.size();
        Graph graph = GraphBuilder.of(root, needs);
        if (needs.size() == before) {
          Rewriting.thread(graph);
          Concerns.mark(graph, slot -> mayCount(slot, root, needs));
          Pruning.in(graph);
          needs.addReadsOf(graph);
        }
        if (needs.size() == before) {
          Rewriting.toNormalForm(graph);
          return graph;
        }
      }
    } catch (GraphBuilder.TooLarge tooLarge) {
      if (!needs.isInPieces) {
        needs.isInPieces = true;
        return graphOf(root, needs);
      }
      Graph graph = new Graph();
      graph.entry.next.add(Step.end(written.of(root.procedure(), needs.inlined, needs.footprint)));
      return graph;
    }
  }

  /** Whether code outside the graph may count the attempts in it. */
  private static boolean mayCount(Slot slot, Root root, Needs needs) {
    if (slot.origin instanceof Slot.Named property) {
      return Vocabulary.namesCount(property.name()) || Vocabulary.namesSetting(property.name());
    }
    if (root.loop() != null || !TypeNames.isAmount(slot.type)) {
      return false;
    }
    return slot.origin instanceof Slot.OfField own
        ? own.field().type().startsWith("Atomic") || needs.tree.fields().isStepped(own.field())
        : slot.origin != null;
  }

  /** The fields of amounts that the graph stores to. */
  private static List<Field> countsIn(Graph graph) {
    return graph.steps().stream()
        .flatMap(
            step ->
                step.target != null
                        && step.target.origin instanceof Slot.OfField own
                        && TypeNames.isAmount(own.field().type())
                    ? Stream.of(own.field())
                    : Stream.empty())
        .distinct()
        .toList();
  }

  /** The fields that the procedures on the way to the site count up or down. */
  private static List<Field> steppedIn(Needs needs) {
    return needs.stepped.stream()
        .filter(field -> needs.leadsToSite(field.owner()) || needs.slice.fields().contains(field))
        .toList();
  }

  /** The graph's text, once each input is replaced by its values. */
  private String spell(Graph graph, Needs needs) {
    Inputs inputs = new Inputs(graph, needs, path, trail);
    Set<String> given = new TreeSet<>();
    for (Step step : graph.steps()) {
      step.shape =
          Shapes.substituted(
              step.shape,
              slot -> {
                Shape value = inputs.inPlaceOf(slot);
                if (value != null && value.constant == null) {
                  given.add(value.key());
                }
                return value;
              });
      trail.add(step.shape);
      step.caught.forEach(label -> caught.addAll(List.of(label.split(" then |\\|", -1))));
      step.caught.forEach(
          label -> trail.code().addAll(graph.clauses.getOrDefault(label, Set.of())));
    }
    Rewriting.toNormalForm(graph);
    String text =
        graph.text(
            slot -> {
              String start = inputs.startOf(slot);
              given.add(start);
              return start;
            });
    given.remove("");
    unseenTexts.addAll(given);
    return text;
  }
}
