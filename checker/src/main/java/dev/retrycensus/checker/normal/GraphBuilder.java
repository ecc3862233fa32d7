package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Loop;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.scenario.Site;
import dev.retrycensus.checker.words.TypeNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Turns a procedure's IR into a {@link Graph}, with the procedures that {@link Inlining} picks
 * inlined. Where that makes too many steps, each large procedure has its steps once, as a piece
 * beside the root's.
 */
final class GraphBuilder {
  static final int MOST_STEPS = 2_000;

  private static final int MOST_IN_PIECES = 24_000;

  /** The code has more ways than are followed. */
  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooLarge() {
      super(null, null, false, false);
    }
  }

  final Needs needs;
  final Root root;

  /** The activation, and the instruction in it, that steps are being made for. */
  Activation at;

  Point point;

  private final Graph graph = new Graph();
  private final Step givesUp = Step.end(Shapes.GIVES_UP);
  private final CallSteps calls = new CallSteps(this);
  private final ValueSteps values;
  private final Activation outermost;

  /** The instruction of the root that the running one is called from, or is. */
  private Point inRoot;

  /** The procedures that are called and not inlined, after the root. */
  private final List<Procedure> pieces = new ArrayList<>();

  private boolean isPastRoot;
  private Step last = graph.entry;
  private int count;

  private GraphBuilder(Root root, Needs needs) {
    this.root = root;
    this.needs = needs;
    values = new ValueSteps(this, needs);
    Procedure procedure = root.procedure();
    pieces.add(procedure);
    outermost = outermost(procedure, root.answers());
    at = outermost;
    point = procedure.body().points().get(0);
    inRoot = point;
    graph.onlyStartsRetry =
        root.answers()
            && outermost.exit.result() == null
            && !root.holdsEveryCall()
            && !needs.isInPieces;
  }

  static Graph of(Root root, Needs needs) {
    GraphBuilder builder = new GraphBuilder(root, needs);
    if (needs.isInPieces) {
      builder.addPieces();
    } else {
      builder.inline(builder.outermost);
    }
    return builder.graph;
  }

  private Activation outermost(Procedure procedure, boolean answers) {
    boolean givesValue =
        answers
            && (TypeNames.isAmount(procedure.resultType())
                || TypeNames.isBoolean(procedure.resultType())
                || needs.carriers.contains(procedure));
    Slot result = givesValue ? Slot.temporary("") : null;
    Step end =
        !answers
            ? givesUp
            : Step.end(
                result == null ? Shape.of("returns") : Shape.of("returns", Shape.of(result)));
    return new Activation(
        procedure, null, null, new Activation.Exit(end, result, List.of(), givesUp));
  }

  /** The pieces share the slots of fields, so what one reads keeps the stores of the others. */
  private void addPieces() {
    for (int i = 0; i < pieces.size(); i++) {
      Step own = Step.label();
      Step others = Step.label();
      Step choice = new Step(Step.Kind.TEST, CallSteps.WHICH_ONE, null);
      choice.next.addAll(List.of(own, others));
      jump(choice);
      resumeAt(own);
      isPastRoot = i > 0;
      inline(isPastRoot ? outermost(pieces.get(i), true) : outermost);
      resumeAt(others);
    }
  }

  void addPiece(Procedure callee) {
    if (!pieces.contains(callee)) {
      pieces.add(callee);
    }
  }

  /** Goes on after the procedure. Its parameters have their values. */
  void inline(Activation callee) {
    Activation caller = at;
    Point call = point;
    settlePending(any -> true);
    needs.inlined.add(callee.procedure);
    callee.isRemote =
        callee.caller != null
            && !needs.leadsToSite(callee.procedure)
            && (callee.caller.isRemote || !needs.leadsToSite(callee.procedure.owner()));
    continueAt(callee.start);
    at = callee;
    jump(labelOf(callee.procedure.body().blocks().get(0)));
    while (!callee.unbuilt.isEmpty()) {
      build(callee.unbuilt.remove());
    }
    at = caller;
    point = call;
    last = callee.exit.after();
  }

  /** Whether the instruction runs between two attempts, or is one. */
  boolean isInRound() {
    Loop loop = root.loop();
    return loop == null || isPastRoot || loop.contains(inRoot.block());
  }

  /** Whether another attempt can follow it. */
  boolean mayGoRound() {
    Loop loop = root.loop();
    return loop == null
        || isPastRoot
        || (isInRound()
            && root.procedure()
                .body()
                .graph()
                .reachesBefore(inRoot.block(), loop.header(), loop.exit()));
  }

  Shape read(Local local) {
    List<Point> uses = at.procedure.body().usesOf(local);
    boolean isLast = !uses.isEmpty() && uses.get(uses.size() - 1).equals(point);
    Shape value = isLast ? at.pending.remove(local) : at.pending.get(local);
    return value != null ? value : valueIn(at.slotOf(local));
  }

  /** Gives the instruction's own target its value. */
  void define(Local target, Shape given, boolean isOfSite) {
    Shape value = given;
    Site site = needs.footprint.site();
    if (isSite(site)) {
      needs.carriers.add(target);
      // A constant for the header's name may be declared out of sight.
      value =
          site.kind() == Site.Kind.READ && value.constant != null
              ? Shape.of("the header").from(value.sources())
              : value;
    } else if (isOfSite && !value.equals(Shapes.MESSAGE)) {
      needs.carriers.add(target);
    }
    Body body = at.procedure.body();
    if (target.isNamed()
        || body.definitionsOf(target).size() > 1
        || body.usesOf(target).stream().anyMatch(use -> !use.block().equals(point.block()))) {
      set(at.slotOf(target), value);
    } else if (!body.usesOf(target).isEmpty()) {
      at.pending.put(target, value);
    }
  }

  /** What is known of one local holds for another that takes its value. */
  void pass(Local source, Activation to, Local target) {
    Optional.ofNullable(at.functions.get(source))
        .ifPresent(function -> to.functions.put(target, function));
    Optional.ofNullable(at.thrownTypes.get(source))
        .ifPresent(types -> to.thrownTypes.put(target, types));
    Optional.ofNullable(at.tasks.get(source)).ifPresent(maker -> to.tasks.put(target, maker));
    if (needs.carriers.contains(source)) {
      needs.carriers.add(target);
    }
    if (needs.relays.contains(source)) {
      needs.relays.add(target);
    }
  }

  Step set(Slot slot, Shape value) {
    settlePending(shape -> shape.reads(slot));
    return emit(
        new Step(
            Step.Kind.SET,
            Shapes.converted(value, slot.type.replace("Atomic", "")).from(point.span()),
            slot));
  }

  /** A store into a variable that other code may read. */
  void store(Slot slot, Shape value, boolean keepsDelay) {
    Field field = slot.origin instanceof Slot.OfField own ? own.field() : null;
    if (field != null && value.reads(slot) && TypeNames.isAmount(slot.type)) {
      needs.stepped.add(field);
    }
    if (keepsDelay && !needs.waitsForSite && slot.kind == Slot.Kind.SHARED) {
      effect(Shape.of("keeps", value));
    }
    set(slot, value).isPinned =
        needs.pinned.contains(field) || (root.holdsEveryCall() && slot.kind == Slot.Kind.SHARED);
  }

  Step effect(Shape shape) {
    settlePending(held -> held.reads(Slot.TIME));
    return emit(new Step(Step.Kind.EFFECT, shape.from(point.span()), null));
  }

  /** Lets the step, which is the latest, throw into the catch clauses that pass the test. */
  void mayThrow(Step step, Predicate<Block.Handler> mayCatch) {
    last = Step.label();
    step.next.add(last);
    for (Activation.Catch clause : catches()) {
      if (mayCatch.test(clause.handler())) {
        step.caught.add(clause.label());
        step.next.add(clause.entry());
      }
    }
  }

  void mayFail() {
    mayThrow(emit(Step.work()), Block.Handler::takesFailures);
  }

  /** Ends this way with an exception of one of these classes; of any, if there are none. */
  void raise(List<Type> types) {
    Step thrown = emit(Step.work());
    for (Activation.Catch clause : catches()) {
      List<Type> taken = clause.handler().types();
      boolean isSure =
          takesAll(clause.handler())
              || (!types.isEmpty()
                  && types.stream().allMatch(type -> taken.stream().anyMatch(type::isA)));
      if (isSure) {
        thrown.caught.add(clause.label());
        thrown.next.add(clause.entry());
        break;
      }
    }
    if (thrown.next.isEmpty()) {
      // Before the retry, a way out is no part of it.
      thrown.becomes(isInRound() ? at.exit.uncaught() : Step.work());
    }
    last = Step.label();
  }

  /** Ends this way with a test; the caller goes on with {@link #resumeAt}. */
  void branch(Shape truth, Step yes, Step no) {
    emit(new Step(Step.Kind.TEST, truth.from(point.span()), null)).next.addAll(List.of(yes, no));
    last = Step.label();
  }

  void jump(Step to) {
    last.next.add(to);
    last = Step.label();
  }

  void resumeAt(Step label) {
    last = label;
  }

  /**
   * The nearest first, up to one that takes everything. A finally block is held where it runs with
   * no exception.
   */
  List<Activation.Catch> catches() {
    return point.block().handlers().isEmpty()
        ? at.exit.catches()
        : at.catches.computeIfAbsent(point.block(), block -> findCatches());
  }

  List<Block.Handler> clausesOf(Block block) {
    return Clauses.joined(block.handlers(), at.procedure.body(), needs.footprint.site().code());
  }

  private List<Activation.Catch> findCatches() {
    List<Activation.Catch> found = new ArrayList<>();
    Map<Span, List<String>> taken = new HashMap<>();
    for (Block.Handler handler : clausesOf(point.block())) {
      if (!handler.isFinally()) {
        List<String> names = taken.computeIfAbsent(handler.statement(), key -> new ArrayList<>());
        names.add(
            handler.types().stream().map(Type::name).sorted().collect(Collectors.joining("|")));
        String label = String.join(" then ", names);
        found.add(new Activation.Catch(handler, label, wayTo(handler.block())));
        graph.clauses.computeIfAbsent(label, key -> new LinkedHashSet<>()).add(handler.span());
        if (takesAll(handler)) {
          return found;
        }
      }
    }
    found.addAll(at.exit.catches());
    return found;
  }

  private void continueAt(Step label) {
    jump(label);
    last = label;
  }

  private Step emit(Step step) {
    if (++count > (needs.isInPieces ? MOST_IN_PIECES : MOST_STEPS)) {
      throw new TooLarge();
    }
    step.guards = catches();
    step.isRemote = at.isRemote;
    last.next.add(step);
    last = step;
    return step;
  }

  /** Puts those values aside that would read otherwise after the next step. */
  void settlePending(Predicate<Shape> isAffected) {
    for (Map.Entry<Local, Shape> held : at.pending.entrySet()) {
      Shape value = held.getValue();
      if (value.parts().anyMatch(part -> part.slot != null && part.slot.kind != Slot.Kind.TEMPORARY)
          && isAffected.test(value)) {
        Slot aside = Slot.temporary(value.type);
        emit(new Step(Step.Kind.SET, value, aside));
        held.setValue(Shape.of(aside));
      }
    }
  }

  private Step labelOf(Block block) {
    Activation own = at;
    return own.labels.computeIfAbsent(
        block,
        key -> {
          own.unbuilt.add(block);
          return Step.label();
        });
  }

  /** What follows the loop is no part of the retry, and neither is a way that passes it by. */
  private Step wayTo(Block next) {
    Loop loop = root.loop();
    if (loop == null || !at.equals(outermost) || loop.contains(next)) {
      return labelOf(next);
    }
    if (loop.contains(point.block())) {
      return givesUp;
    }
    return at.procedure.body().graph().reaches(next, loop.header()) ? labelOf(next) : Step.work();
  }

  private void build(Block block) {
    last = labelOf(block);
    for (int i = 0; i < block.instructions().size(); i++) {
      point = new Point(at.procedure, block, i);
      inRoot = at.equals(outermost) ? point : inRoot;
      // A retry with no wait has no other effect to show that it goes round.
      if (i == 0
          && at.equals(outermost)
          && root.loop() != null
          && block.equals(root.loop().body())) {
        emit(new Step(Step.Kind.EFFECT, Rewriting.ROUND, null));
      }
      Instruction instruction = point.instruction();
      if (instruction instanceof Instruction.End end) {
        end(end);
      } else if (instruction instanceof Instruction.Call call) {
        calls.add(call);
      } else if (instruction instanceof Instruction.Assign assign) {
        values.assign(assign);
      } else {
        values.access(instruction);
      }
      if (instruction instanceof Instruction.Definition step
          && needs.isMarked(step)
          && !isSite(needs.footprint.site())
          && !(step instanceof Instruction.Call call
              && call.callee().dispatch() != Callee.Dispatch.NEW)) {
        at.tasks.put(step.target(), step);
      }
    }
  }

  private void end(Instruction.End end) {
    if (end instanceof Instruction.Goto jump) {
      jump(wayTo(jump.next()));
    } else if (end instanceof Instruction.Branch test) {
      branch(read(test.condition()), wayTo(test.yes()), wayTo(test.no()));
    } else if (end instanceof Instruction.Throw thrown) {
      Shape exception = read(thrown.value());
      if (needs.carriers.contains(thrown.value()) && !needs.waitsForSite) {
        effect(Shape.of("throws", exception));
      }
      raise(at.thrownTypes.getOrDefault(thrown.value(), List.of()));
    } else {
      Local value = ((Instruction.Return) end).value();
      Slot result = at.exit.result();
      if (value != null && (needs.carriers.contains(value) || isSite(needs.footprint.site()))) {
        needs.carriers.add(at.procedure);
      }
      if (value != null && result != null) {
        set(result, Shapes.converted(read(value), at.procedure.resultType()));
      }
      jump(at.exit.after());
    }
  }

  static Shape valueIn(Slot slot) {
    return slot.origin != null && TypeNames.isException(slot.type)
        ? Shapes.FAILURE
        : Shape.of(slot);
  }

  /** Whether the instruction gives the site's value. */
  boolean isSite(Site site) {
    if (site.isRepetition() || !site.point().procedure().equals(at.procedure)) {
      return false;
    }
    return site.isStatement() ? site.code().contains(point.span()) : site.point().equals(point);
  }

  private static boolean takesAll(Block.Handler handler) {
    return handler.types().stream().anyMatch(type -> type.name().matches("Exception|Throwable"));
  }
}
