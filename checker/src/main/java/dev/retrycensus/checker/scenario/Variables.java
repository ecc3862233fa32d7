package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Statuses;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.Dependency;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Symbol;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Container;
import dev.retrycensus.checker.machine.Frame;
import dev.retrycensus.checker.machine.Gap;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Machine;
import dev.retrycensus.checker.machine.Operators;
import dev.retrycensus.checker.machine.Round;
import dev.retrycensus.checker.machine.Unknown;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches the values that a run works out. It marks the site's, notes the settings that the figures
 * rest on, and puts in what the user assumes.
 */
final class Variables {
  private final Run run;
  private final Site site;
  private final boolean isStatement;

  /** What the run has seen made where its policy is. */
  private final Set<Object> policies = new HashSet<>();

  Variables(Run run) {
    this.run = run;
    site = run.subject.site();
    isStatement = site.isStatement();
  }

  Optional<Value> assumed(String name, String type) {
    return run.subject
        .assumptions()
        .valueOf(name, type)
        .map(
            content ->
                Value.of(content)
                    .at(new Value.Origin.InCode(site.code(), "assumed"))
                    .in(Vocabulary.unitOf(name)));
  }

  /** The parameters of the procedure that holds the retry are its settings. */
  void enterRoot(Frame frame) {
    for (Local parameter : frame.procedure.body().parameters()) {
      Value value = frame.get(parameter);
      if (run.trace.reply != null
          && !value.isKnown()
          && Arithmetic.isNumber(parameter.type())
          && Vocabulary.namesCount(parameter.name())
          && !run.subject.isInSight()) {
        // A probe is the reply to the first attempt.
        run.trace.countSupplied = true;
        value =
            run.machine.operators.convert(
                Value.of(run.plan.has(Plan.Option.COUNT_FROM_ONE) ? 1 : 0),
                parameter.type(),
                site.code());
      }
      frame.set(
          parameter,
          parameter.name().equals(run.count.name())
              ? value
              : setting(parameter.name(), parameter.type(), value));
    }
  }

  Value load(Frame frame, Instruction.LoadField load, @Nullable Value object) {
    String name = load.field().name();
    Reply reply = run.trace.reply;
    Optional<Value> given =
        reply != null && run.machine.round() != null
            ? load.field().field().flatMap(reply::heldBy)
            : run.count.named(name, frame);
    if (given.isPresent()) {
      return given.get();
    }
    Optional<Value> status =
        isAnswering()
            ? new Statuses(run.plan.status()).load(load.field(), object)
            : Optional.empty();
    if (status.isPresent()) {
      return status.get();
    }
    if (object != null
        && reply != null
        && object.has(Trait.SITE)
        && name.equals("length")
        && (object.isNull() || object.content() instanceof String)) {
      // An accessor that gives an array has been answered with the one header in it.
      return object.holding(object.isNull() ? 0 : 1);
    }
    Value held = run.heap.load(frame, load.field(), object);
    Field field = load.field().field().orElse(null);
    Value value = field == null ? held : run.standIns.settings().marked(field, held);
    String type = field == null ? "" : field.type();
    if (!run.subject.assumptions().isEmpty() && !value.moves()) {
      value = assumed(name, type).orElse(value);
    }
    return run.root == null ? named(name, value) : setting(name, type, named(name, value));
  }

  /** What stands for a getter's result, if anything does. */
  Optional<Value> inPlaceOf(Invocation call) {
    Reply reply = run.trace.reply;
    if (reply != null && run.machine.round() != null) {
      noteAtomic(call, reply);
    }
    Optional<Value> header =
        reply == null || run.machine.round() == null
            ? Optional.empty()
            : new HeaderReads(run, reply).call(call);
    if (header.isPresent()) {
      return header;
    }
    Optional<Value> status =
        isAnswering() ? new Statuses(run.plan.status()).call(call) : Optional.empty();
    if (status.isPresent()) {
      return status;
    }
    Optional<Value> count = run.count.named(call.name(), call.frame());
    if (count.isPresent()
        || run.subject.assumptions().isEmpty()
        || call.callee().dispatch() != Callee.Dispatch.VIRTUAL) {
      return count;
    }
    String type = call.callee().resultType();
    String name = call.name();
    Stream<String> spellings =
        call.arity() == 0
            ? Stream.of(call.span().text(), name, name + "()", Vocabulary.property(name))
            : Stream.of(call.span().text());
    return spellings
        .flatMap(key -> assumed(key, type).stream())
        .findFirst()
        .map(value -> setting(Vocabulary.property(name), type, value));
  }

  Value bound(Frame frame, Local variable, Value given) {
    String name = variable.name();
    Value value = run.count.inLocal(name, frame).orElse(given);
    if (!run.subject.assumptions().isEmpty() && !value.moves()) {
      value = assumed(name, variable.type()).orElse(value);
    }
    value = named(name, value);
    if (run.machine.round() != null) {
      stored(name, value);
    }
    return value;
  }

  /** In the unit that the name states, for a number that may be handed out of sight. */
  Value named(String name, Value value) {
    return value.content() instanceof Number || !value.isKnown()
        ? value.in(Vocabulary.unitOf(name))
        : value;
  }

  void stored(String name, Value value) {
    Round round = run.machine.round();
    if (round != null && value.has(Trait.SITE) && !Vocabulary.namesByProduct(name)) {
      round.sawDelay(value);
    }
    Schedule.Input input =
        value.moves() && !value.has(Trait.SITE) ? run.trace.inputs.get(name) : null;
    // Where a count starts is no setting.
    if (input != null && input.text().matches(".* = [01](, .*)?")) {
      run.trace.inputs.remove(name);
    }
  }

  Value computed(Frame frame, Instruction instruction, Value given) {
    Value value =
        run.plan.has(Plan.Option.TRIAL_VALUES) && run.root != null ? tried(given, "") : given;
    Round round = run.machine.round();
    Policy policy = run.subject.policy();
    if (policy != null && policy.made().is(instruction)) {
      policies.add(value.content());
    }
    if (instruction instanceof Instruction.Return) {
      value = named(frame.procedure.name(), value);
    }
    if (round != null
        && instruction instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Binary test) {
      noteLimitAtNone(frame, assign, test);
    }
    if (!frame.procedure.equals(site.point().procedure())
        && (round == null || site.counter() == null)) {
      return value;
    }
    Span span = instruction.span();
    if (round != null
        && site.counter() != null
        && span.equals(site.counter().operand())
        && !(instruction instanceof Instruction.Assign step
            && !(step.value() instanceof Expression.Copy))) {
      round.count =
          value.content() instanceof Container atomic && atomic.values().size() == 1
              ? atomic.values().get(0).amount()
              : value.amount();
    }
    boolean isSite =
        isStatement
            ? frame.procedure.equals(site.point().procedure()) && site.code().contains(span)
            : span.equals(site.code());
    if (!isSite
        || site.kind() == Site.Kind.LOOP
        || (round == null && !Repetitions.isWalked(site))) {
      return value;
    }
    if (round != null) {
      round.passedSite |= site.kind() != Site.Kind.USE && runsForPolicy(frame);
    }
    if (site.isRepetition()
        || (isStatement
            && !(instruction instanceof Instruction.Return
                || instruction instanceof Instruction.StoreField
                || (instruction instanceof Instruction.Definition step
                    && step.target().isNamed())))) {
      return value;
    }
    Reply reply = run.trace.reply;
    if (reply != null) {
      reply.read();
      // A constant that is declared out of sight still names the header, wherever it is passed.
      value = value.content() instanceof Symbol ? value.holding(reply.probing.name()) : value;
    }
    value = value.with(Trait.SITE);
    if (round != null) {
      round.sawDelay(value);
    }
    return value;
  }

  /** Notes that the run has come to a site that is a call, before that is made. */
  void calling(Invocation call) {
    Round round = run.machine.round();
    if (round != null && site.kind() == Site.Kind.REENTRY && call.span().equals(site.code())) {
      round.passedSite = true;
    } else if (round != null && site.kind() == Site.Kind.USE && call.span().equals(site.code())) {
      round.passedSite |= isOwnPolicy(call.receiver());
    }
  }

  /**
   * By the nearest object of the policy's class that the frame, or one of its callers, works for.
   */
  private boolean runsForPolicy(Frame frame) {
    Policy policy = run.subject.policy();
    for (Frame at = frame;
        policy != null && at != null;
        at = at.equals(run.root) ? null : at.caller) {
      Optional<Value> self = Machine.self(at, policy.type());
      for (Type own = at.procedure.owner();
          self.isEmpty() && own != null;
          own = own.outer().orElse(null)) {
        self =
            (at.self != null && policy.type().isA(own))
                ? Optional.of(run.heap.selfOf(at, own))
                : self;
      }
      if (self.isPresent()) {
        return isOwnPolicy(self.get());
      }
    }
    return policy == null || policy.standsIn();
  }

  /** An object that the run saw made elsewhere is not the policy that it is after. */
  boolean isOwnPolicy(@Nullable Value self) {
    Policy policy = run.subject.policy();
    if (policy == null || self == null) {
      return true;
    }
    if (!(self.content() instanceof Instance object)) {
      return !(run.subject.isInSight() && run.needObject(self)) && policy.standsIn();
    }
    return policies.contains(object);
  }

  /** Names an unknown setting as the code nearest to the site does, and notes a known one. */
  private Value setting(String name, String type, Value value) {
    if (value.moves() || value.isOutcome()) {
      return value;
    }
    Value.Origin origin = value.origin();
    if (origin != null && value.amount() != null) {
      run.trace.inputs.computeIfAbsent(
          name,
          key ->
              new Schedule.Input(
                  name
                      + " = "
                      + Units.show(value.content())
                      + (origin.how().isEmpty() ? "" : ", " + origin.how()),
                  origin.path(),
                  origin.line()));
    }
    if (value.isKnown()
        || !TypeNames.holdsSetting(type)
        || value.gaps().stream()
            .anyMatch(gap -> gap instanceof Gap.Unfollowed || gap == Gap.Plain.STATE)) {
      return value;
    }
    boolean isUnused =
        value.gaps().stream().anyMatch(gap -> gap instanceof Gap.Setting old && old.isUnused());
    List<Value> cutoffs =
        value.gaps().stream().filter(Gap.Stopped.class::isInstance).map(Value::unknown).toList();
    Value renamed =
        Value.lacking(new Gap.Setting(name, isUnused), name, cutoffs)
            .like(value)
            .in(Vocabulary.unitOf(name));
    return run.plan.has(Plan.Option.TRIAL_VALUES) ? tried(renamed, type) : renamed;
  }

  private static Value tried(Value value, String type) {
    Value operand = Operators.operand(value);
    return operand.gaps().size() == 1
            && operand.gaps().iterator().next() instanceof Gap.Setting setting
            && !(((Unknown) operand.content()).operator() instanceof Operator)
        ? Vocabulary.trialValue(setting.name(), type)
            .map(content -> Value.of(content).in(Vocabulary.unitOf(setting.name())))
            .orElse(value)
        : value;
  }

  private void noteLimitAtNone(Frame frame, Instruction.Assign assign, Expression.Binary test) {
    Value left = frame.get(test.left());
    if (left.moves()) {
      // It was a count that had not moved yet.
      run.trace.limitsAtNone.remove(assign.span());
    } else if ((test.operator().orders() || test.operator().equates())
        && left.content() instanceof Number limit
        && limit.doubleValue() <= 0
        && frame.get(test.right()).content() instanceof Number none
        && none.doubleValue() <= 0) {
      frame.block().instructions().stream()
          .filter(
              one ->
                  one instanceof Instruction.Definition read && read.target().equals(test.left()))
          .map(Instruction::span)
          .filter(read -> Vocabulary.namesLimit(read.text()))
          .findFirst()
          .ifPresent(
              read ->
                  run.trace.limitsAtNone.put(assign.span(), new Trace.LimitAtNone(read, limit)));
    }
  }

  private boolean isAnswering() {
    return run.plan.status() != Plan.NO_STATUS && run.machine.round() != null;
  }

  /** An atomic that is handed the header keeps it, as a field does. */
  private void noteAtomic(Invocation call, Reply reply) {
    Local receiver = call.call().receiver();
    Value atomic = call.receiver();
    if (receiver == null || atomic == null || !call.anyArgument(one -> one.has(Trait.SITE))) {
      return;
    }
    for (Point source : call.frame().procedure.body().definitionsOf(receiver)) {
      if (source.instruction() instanceof Instruction.LoadField load) {
        load.field()
            .field()
            .filter(field -> field.type().startsWith("Atomic"))
            .ifPresent(
                field -> {
                  run.subject.slice().add(new Dependency.Content(field));
                  call.arguments().forEach(run::need);
                  reply.wrote(field, atomic);
                });
      }
    }
  }
}
