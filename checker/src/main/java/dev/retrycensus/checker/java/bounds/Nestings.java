package dev.retrycensus.checker.java.bounds;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Nesting;
import dev.retrycensus.checker.facts.Timeouts;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.java.detect.SiteNodes;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.java.lower.JavaProgram;
import dev.retrycensus.checker.java.lower.NodeSpan;
import dev.retrycensus.checker.scenario.CallPath;
import dev.retrycensus.checker.scenario.Flows;
import dev.retrycensus.checker.scenario.Footprint;
import dev.retrycensus.checker.scenario.OuterRetries;
import dev.retrycensus.checker.scenario.Repeated;
import dev.retrycensus.checker.scenario.Repetition;
import dev.retrycensus.checker.scenario.Sharing;
import dev.retrycensus.checker.scenario.TimeoutSearch;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Family;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds which retries run inside which, and their timeouts. Not for several threads at once. */
final class Nestings implements OuterRetries.Outer<Construct> {
  private final Workspace workspace;
  private final List<Construct> sites;
  private final Scenarios scenarios;
  private final SharedRetries shared;
  private final Answers answers;
  private final Map<Construct, Ends> ends = new HashMap<>();

  /**
   * Where a retry meets the code around it, and the code that it repeats.
   *
   * @param calls those that run it
   * @param repetition null unless it is a loop or a recursion with an operation of its own
   * @param method null unless it is an annotation
   */
  private record Ends(
      List<Point> calls,
      @Nullable Repetition repetition,
      @Nullable Procedure method,
      CallPath path) {
    Repeated repeated() {
      return repetition != null
          ? Repeated.in(repetition)
          : method != null ? Repeated.in(method) : Repeated.handedTo(calls);
    }
  }

  /**
   * The retries by the places of their loops, methods and calls, and by the members that start
   * them.
   */
  private record Index(
      Map<String, List<Construct>> byPlace, Map<String, List<Construct>> byMember) {}

  Nestings(
      Workspace workspace,
      List<Construct> sites,
      Scenarios scenarios,
      SharedRetries shared,
      Answers answers) {
    this.workspace = workspace;
    this.sites = sites;
    this.scenarios = scenarios;
    this.shared = shared;
    this.answers = answers;
  }

  Nesting of(Construct site, Findings found) {
    Ends own = endsOf(site);
    OuterRetries<Construct> search = new OuterRetries<>(scenarios.tree(), this);
    own.calls().forEach(search::fromCall);
    Repetition repetition = own.repetition();
    if (repetition != null && repetition.loop() != null) {
      search.fromLoop(repetition.loop(), repetition.root());
    } else if (repetition != null || own.method() != null) {
      search.fromMethod(
          repetition != null ? repetition.root() : Objects.requireNonNull(own.method()));
    }
    Repeated repeated =
        site.form() == Form.CLIENT ? new Repeated(List.of(), List.of(), true) : own.repeated();
    TimeoutSearch.Found timeouts =
        TimeoutSearch.in(repeated, search.exits(), scenarios.tree(), own.path());
    List<Footprint> runs = found.footprints().get();
    Timeouts ofLibrary = found.timeouts();
    boolean isLimited = ofLibrary.attemptMs() instanceof Figure.Known;
    boolean mayBeLimited = ofLibrary.attemptMs().isUnknown() && timeouts.attemptMs().isEmpty();
    boolean hasWindow =
        (ofLibrary.deadlineMs().isUnknown() && timeouts.deadlineMs().isEmpty())
            || found.evidence().leads().stream()
                .anyMatch(lead -> lead.carrier() == Carrier.MAX_WINDOW);
    boolean isTimedAsAWhole =
        isLimited || (!timeouts.attemptMs().isEmpty() && !repeated.streams().isEmpty());
    return new Nesting(
        search.takers().stream()
            .filter(taker -> !taker.retry().equals(site))
            .map(taker -> new Nesting.Around(taker.retry(), taker.isWrapped()))
            .toList(),
        repeated
            .reach(scenarios.tree())
            .map(
                procedures ->
                    procedures.stream()
                        .flatMap(
                            one ->
                                index()
                                    .byMember()
                                    .getOrDefault(memberOf(one.span()), List.of())
                                    .stream())
                        .collect(Collectors.toSet()))
            .orElse(null),
        runs.stream().flatMap(one -> one.endings().stream()).collect(Collectors.toSet()),
        runs.stream()
            .flatMap(one -> one.caught().stream())
            .map(Type::lineage)
            .collect(Collectors.toSet()),
        isLimited ? List.of(ofLibrary.attemptMs()) : timeouts.attemptMs(),
        Stream.concat(
                timeouts.deadlineMs().stream(),
                Stream.of(ofLibrary.deadlineMs())
                    .filter(limit -> ofLibrary.cutsAttempt() && limit instanceof Figure.Known))
            .toList(),
        isTimedAsAWhole
            ? Boolean.TRUE
            : timeouts.isComplete() && !mayBeLimited
                ? Boolean.valueOf(timeouts.coversAttempt())
                : null,
        ofLibrary.deadlineMs() instanceof Figure.Known
            ? (ofLibrary.cutsAttempt() ? Figure.NO_LIMIT_SEEN : ofLibrary.deadlineMs())
            : hasWindow ? Figure.UNKNOWN : Figure.NO_LIMIT_SEEN);
  }

  /** Whether the retries around the site can be looked for. */
  boolean isLayer(Construct site) {
    Ends own = endsOf(site);
    return !own.calls().isEmpty() || own.repetition() != null || own.method() != null;
  }

  @Override
  public List<Construct> ofLoop(Loop loop) {
    return at("loop", loop.span());
  }

  @Override
  public List<Construct> ofMethod(Point call) {
    List<Construct> annotated = at("method", call.procedure().span());
    // A recursion repeats only its attempt, and not what it does after a failure.
    return !annotated.isEmpty()
        ? annotated
        : at("recursion", call.procedure().span()).stream()
            .filter(
                retry ->
                    endsOf(retry).repeated().code().contains(call)
                        && call.block().handlers().stream().anyMatch(Block.Handler::takesFailures))
            .toList();
  }

  @Override
  public List<Construct> ofCall(Point call) {
    return at("call", call.span());
  }

  private List<Construct> at(String kind, Span code) {
    return index().byPlace().getOrDefault(placeOf(kind, code), List.of());
  }

  private Index index() {
    return answers.to(
        Index.class,
        () -> {
          Index index = new Index(new HashMap<>(), new HashMap<>());
          for (Construct site : sites) {
            BiConsumer<String, Span> add =
                (kind, code) -> {
                  index
                      .byPlace()
                      .computeIfAbsent(placeOf(kind, code), key -> new ArrayList<>())
                      .add(site);
                  index
                      .byMember()
                      .computeIfAbsent(memberOf(code), key -> new ArrayList<>())
                      .add(site);
                };
            Ends own = endsOf(site);
            Repetition repetition = own.repetition();
            own.calls()
                .forEach(
                    call ->
                        add.accept(site.form() == Form.CLIENT ? "client" : "call", call.span()));
            if (repetition != null) {
              add.accept(
                  repetition.loop() == null ? "recursion" : "loop",
                  repetition.loop() == null ? repetition.root().span() : repetition.loop().span());
            }
            Stream.ofNullable(own.method()).forEach(method -> add.accept("method", method.span()));
          }
          return index;
        });
  }

  private Ends endsOf(Construct site) {
    return ends.computeIfAbsent(
        site,
        key -> {
          boolean mayRepeat =
              site.path().endsWith(".java")
                  && (site.form().family() == Family.RETRY_LOOP
                      || site.form().family() == Family.POLICY);
          return (mayRepeat ? SiteNodes.find(workspace, site) : Optional.<Node>empty())
              .map(node -> find(site, node))
              .orElse(byCalls(List.of(), CallPath.ANY));
        });
  }

  private Ends find(Construct site, Node node) {
    List<SharedRetries.Way> ways = shared.waysOf(site);
    if (!ways.isEmpty()) {
      Sharing.Giver giver = ways.get(0).giver();
      List<Point> calls =
          !giver.uses().isEmpty()
              ? giver.uses()
              : giver.operation() == null && ways.get(0).shared().isPolicyInCode()
                  ? applications(giver.call(), false)
                  : List.of(giver.call());
      return byCalls(calls, giver.path());
    }
    Sharing sharing = shared.of(site);
    if (!sharing.equals(Sharing.NONE) && (sharing.own() == null || !sharing.uses().isEmpty())) {
      return byCalls(sharing.uses(), sharing.ownOrAny());
    }
    Optional<Node> annotation =
        node instanceof AnnotationExpr
            ? Optional.of(node)
            : Branches.enclosing(node, AnnotationExpr.class::isInstance);
    if (annotation.isPresent()) {
      return new Ends(
          List.of(),
          null,
          Branches.memberOf(node) instanceof MethodDeclaration method
              ? JavaProgram.procedureOf(method).orElse(null)
              : null,
          CallPath.ANY);
    }
    Point point = JavaProgram.pointOf(node).orElse(null);
    if (point == null || site.form() == Form.OWN) {
      return byCalls(List.of(), CallPath.ANY);
    }
    if (site.form().family() == Family.RETRY_LOOP) {
      return new Ends(
          List.of(),
          Crowds.isInOne(node)
              ? null
              : Footprint.withoutRuns(scenarios.tree(), Scenarios.repetitionAt(node, site.form()))
                  .stream()
                  .map(Footprint::repetition)
                  .filter(one -> one.kind() != Repetition.Kind.UNSEEN)
                  .findFirst()
                  .orElse(null),
          null,
          CallPath.ANY);
    }
    boolean isOperator =
        node instanceof MethodCallExpr call
            && call.getNameAsString().matches("retry(When)?")
            && call.getScope().filter(scope -> !Syntax.isTypeName(scope)).isPresent();
    return byCalls(
        site.form() == Form.CALL || isOperator
            ? List.of(point)
            : applications(point, site.form() == Form.CLIENT),
        CallPath.ANY);
  }

  /** The calls that run an operation under a policy or, for a client, all that are made on it. */
  private List<Point> applications(Point made, boolean isClient) {
    return Flows.usesOutside(scenarios.tree(), made).stream()
        .filter(
            use ->
                use.instruction() instanceof Instruction.Call call
                    && scenarios.tree().effects().roleOf(call).canFail()
                    && (isClient || Vocabulary.runsPolicy(call) || !call.arguments().isEmpty()))
        .toList();
  }

  private static Ends byCalls(List<Point> calls, CallPath path) {
    return new Ends(
        calls.stream().filter(call -> call.instruction() instanceof Instruction.Call).toList(),
        null,
        null,
        path);
  }

  private static String placeOf(String kind, Span code) {
    Node node = NodeSpan.nodeOf(code);
    return kind + code.path() + Syntax.begin(node) + Syntax.end(node);
  }

  private static String memberOf(Span code) {
    return code.path() + Member.of(NodeSpan.nodeOf(code)).begin();
  }
}
