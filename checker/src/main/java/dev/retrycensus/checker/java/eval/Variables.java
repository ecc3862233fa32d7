package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithParameters;
import dev.retrycensus.checker.facts.Schedule;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Counter;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Units;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes variables. One that the run has not written gets its value from {@link Sources}.
 */
final class Variables {
  private final Run run;

  /**
   * One object for each class of which the run has not seen one made, and for its static fields.
   */
  private final IdentityHashMap<TypeOutline, Instance> anyOf = new IdentityHashMap<>();

  /** Inherited fields, and what getters and setters out of sight stand for, by name. */
  private final Map<String, Cell> foreign = new HashMap<>();

  private final Map<Variable, Object> lastValues = new HashMap<>();
  private final Set<Variable> varying = new HashSet<>();
  private final SuppliedCount supplied;

  Variables(Run run) {
    this.run = run;
    this.supplied = new SuppliedCount(run);
  }

  SuppliedCount supplied() {
    return supplied;
  }

  Value read(Expression reference, Frame frame) {
    Variable variable = Program.variable(reference).orElseThrow();
    if (!frame.isRetry()) {
      return stored(reference, variable, frame);
    }
    Value held = run.trace.reply == null ? null : run.trace.reply.heldBy(variable).orElse(null);
    if (held != null) {
      return held;
    }
    boolean isSetting =
        variable.outlivesCall() || (variable.kind() == Variable.Kind.PARAMETER && frame.depth == 0);
    return seen(
        reference,
        variable.name(),
        isSetting,
        supplied.at(reference).orElseGet(() -> stored(reference, variable, frame)));
  }

  /** What a getter gives whose body is out of sight. */
  Value property(MethodCallExpr getter, Frame frame, Supplier<Value> otherwise) {
    String name = Names.property(getter.getNameAsString());
    Supplier<Value> value =
        () -> foreign.containsKey(name) ? foreign.get(name).get() : otherwise.get();
    return frame.isRetry()
        ? seen(getter, name, true, supplied.at(getter).orElseGet(value))
        : value.get();
  }

  /** The variable of a type pattern, which is followed by its name. */
  void bindPattern(String name, Value value) {
    foreign.put(name, new Cell(value));
  }

  /** The count, if a getter of the tree is where it comes from. */
  Optional<Value> suppliedTo(MethodCallExpr getter) {

    return supplied.at(getter).map(count -> seen(getter, "", false, count));
  }

  void setProperty(MethodCallExpr setter, Value value) {
    foreign.put(
        Names.property(setter.getNameAsString()),
        new Cell(value.has(Trait.SITE) ? value.with(Trait.VARYING) : value));
  }

  void declare(VariableDeclarator local, Frame frame) {
    Variable variable = Variable.declaredBy(local);
    Expression first = local.getInitializer().orElse(null);
    if (first == null) {
      frame.locals.put(variable, new Cell(Value.UNKNOWN));
    } else if (frame.isRetry()) {
      bind(variable, fit(run.expressions.evaluate(first, frame), variable, local), frame);
    } else {
      frame.locals.put(
          variable, run.expressions.cellFor(first, frame, value -> fit(value, variable, local)));
    }
  }

  /** Gives a local or a parameter of the retry its first value. */
  void bind(Variable variable, Value value, Frame frame) {
    Cell cell = new Cell(value);
    frame.locals.put(variable, cell);
    if (frame.isRetry()) {
      changed(variable, cell, false);
    }
  }

  /** Returns the value as it is stored. */
  Value write(Write write, Value given, Frame frame) {
    return write(write, cellOf(write.target(), frame), given, frame);
  }

  /** The same, into the cell of an atomic. */
  Value write(Write write, @Nullable Cell cell, Value given, Frame frame) {
    Variable variable = write.variable().orElse(null);
    Trace.Round round = run.round();
    if (cell == null || variable == null) {
      return given;
    }
    boolean counts = frame.isRetry() && write.kind() != Write.Kind.SET;
    Value value = fit(counts ? given.with(Trait.VARYING) : given, variable, write.code());
    if (frame.isRetry() && round != null && !counts && !value.moves() && value.amount() != null) {
      round.resets |= !variable.writes(Write.Kind.UP).isEmpty();
      // A cap that takes the place of the delay is the delay from then on.
      if (varying.contains(variable)) {
        value =
            (cell.get().has(Trait.SITE) ? value.with(Trait.SITE).in(cell.get().unit()) : value)
                .with(Trait.VARYING);
      }
    }
    cell.set(value);
    if (frame.isRetry()) {
      changed(variable, cell, counts);
    }
    return cell.get();
  }

  /** Replaces a variable's value without working it out. */
  void store(Expression target, Cell value, Frame frame) {
    Cell cell = cellOf(target, frame);
    if (cell != null) {
      cell.defer(value);
    }
  }

  /** Notes what a variable holds, so that the calls on it can be run. */
  void remember(Variable holder, Value value, Frame frame) {
    if (holder.kind() == Variable.Kind.FIELD) {
      field(ownerOf(holder, frame), holder, frame.depth).set(value);
    } else {
      frame.locals.put(holder, new Cell(value));
    }
  }

  /** The value in the variable's type, and in the unit that its name states. */
  Value fit(Value value, Expression target) {
    Variable variable = Program.variable(Syntax.holder(target)).orElse(null);
    return variable == null ? value : fit(value, variable, target);
  }

  Value fit(Value value, Variable variable, Node at) {
    return value.isKnown() && !(value.content() instanceof Number)
        ? value
        : run.expressions.convert(value, variable.elementType(), at).in(variable.unit());
  }

  /** The object that {@code this} or {@code super} means. */
  Instance self(Expression code, Frame frame) {
    Member member =
        code instanceof ThisExpr self && self.getTypeName().isPresent()
            ? Program.typeOf(code).flatMap(TypeName::header).orElse(null)
            : null;
    return owner(frame, object -> member == null || object.has(member))
        .orElseGet(() -> anyOf(member == null ? Member.of(code) : member));
  }

  /** The nearest object around the frame that passes the test. */
  Optional<Instance> owner(Frame frame, Predicate<Instance> test) {
    for (Frame scope = frame; scope != null; scope = scope.outer) {
      if (scope.self == null && scope.isOpen) {
        scope.self = run.sources.selfOf(scope);
      }
      Instance object = scope.self;
      Frame maker = object == null ? null : object.maker();
      Optional<Instance> found =
          Optional.ofNullable(object)
              .filter(test)
              .or(() -> maker == null ? Optional.empty() : owner(maker, test));
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  Instance anyOf(Member member) {
    return run.sources
        .policyOf(member)
        .orElseGet(
            () ->
                anyOf.computeIfAbsent(
                    member.type(), type -> new Instance(TypeName.declaring(member))));
  }

  Cell field(Instance owner, Variable field, int depth) {
    Instance object =
        field.isStatic()
            ? anyOf.computeIfAbsent(
                field.home().type(), type -> new Instance(TypeName.declaring(field.home())))
            : run.sources.resolved(owner, field.home());
    return object
        .fields()
        .computeIfAbsent(field, key -> new Cell(() -> run.sources.field(object, field, depth)));
  }

  /** Sets up one more call of a function that nothing in sight repeats. */
  void callAgain(Frame frame, Frame first) {
    frame.self =
        first.function instanceof LambdaExpr ? null : owner(first, any -> true).orElse(null);
    List<Trace.Round> rounds = run.trace.rounds;
    Value last = rounds.size() < 2 ? null : rounds.get(rounds.size() - 2).delay;
    Optional<Variable> fedBack =
        run.subject
            .slice()
            .counter()
            .filter(Counter::feedsBack)
            .flatMap(counter -> Program.variable(counter.operand()));
    for (Parameter parameter :
        first.function instanceof NodeWithParameters<?> callee
            ? callee.getParameters()
            : List.<Parameter>of()) {
      Variable variable = Variable.declaredBy(parameter);
      frame.locals.put(
          variable,
          last != null && fedBack.filter(variable::equals).isPresent()
              ? new Cell(last.with(Trait.VARYING))
              : new Cell(() -> local(variable, first).get()));
    }
  }

  Cell local(Variable variable, Frame frame) {
    Cell own = frame.locals.get(variable);
    Node function =
        own != null ? null : Branches.function(variable.declaration().orElseThrow()).orElse(null);
    for (Frame scope = frame;
        scope != null;
        scope = scope.outer != null || scope.self == null ? scope.outer : scope.self.maker()) {
      Frame home = scope;
      if (scope.locals.containsKey(variable) || Code.isSame(scope.function, function)) {
        return scope.locals.computeIfAbsent(
            variable,
            key ->
                new Cell(
                    () -> home.isOpen ? run.sources.local(variable, home) : Value.outcome(null)));
      }
    }
    return new Cell(Value.UNKNOWN);
  }

  private Value stored(Expression reference, Variable variable, Frame frame) {
    Value assumed =
        run.subject.surroundings().assumptions().isEmpty()
                || variable.writes().stream().anyMatch(write -> write.kind() != Write.Kind.SET)
            ? null
            : run.sources.assumed(reference, variable.typeName());
    if (assumed != null) {
      return assumed.in(variable.unit());
    }
    if (reference instanceof FieldAccessExpr access
        && variable.kind() == Variable.Kind.FOREIGN
        && variable.name().equals("length")) {
      Value array = run.expressions.evaluate(access.getScope(), frame);
      return array.content() instanceof Value.Holder items
          ? Value.of(items.cells().size())
          : array.holding(null);
    }
    return Objects.requireNonNull(cellOf(reference, frame)).get();
  }

  private @Nullable Cell cellOf(Expression target, Frame frame) {
    Expression bare = Syntax.bare(target);
    if (bare instanceof ArrayAccessExpr element) {
      return run.expressions.evaluate(element.getName(), frame).content()
                  instanceof Value.Holder array
              && run.expressions.evaluate(element.getIndex(), frame).content()
                  instanceof Integer index
              && index >= 0
              && index < array.cells().size()
          ? array.cells().get(index)
          : null;
    }
    Variable variable = Program.variable(bare).orElse(null);
    if (variable == null) {
      return null;
    }
    if (variable.kind() == Variable.Kind.FOREIGN) {
      return Names.isUpperCase(variable.name())
          ? new Cell(run.sources.outOfSight(bare, frame))
          : foreign.computeIfAbsent(
              variable.name(), name -> new Cell(() -> run.sources.outOfSight(bare, frame)));
    }
    if (variable.kind() != Variable.Kind.FIELD) {
      return local(variable, frame);
    }
    if (!(bare instanceof FieldAccessExpr access) || variable.isStatic()) {
      return field(ownerOf(variable, frame), variable, frame.depth);
    }
    Value object = run.expressions.evaluate(access.getScope(), frame);
    if (object.has(Trait.OUTCOME) && !object.isKnown()) {
      return new Cell(object);
    }
    return field(
        object.content() instanceof Instance known ? known : anyOf(variable.home()),
        variable,
        frame.depth);
  }

  private Instance ownerOf(Variable field, Frame frame) {
    return field.isStatic()
        ? new Instance(TypeName.declaring(field.home()))
        : owner(frame, object -> object.has(field.declaration().orElseThrow()))
            .orElseGet(() -> anyOf(field.home()));
  }

  /** A variable whose value differs from the one that it had before counts, in whatever way. */
  private void changed(Variable variable, Cell cell, boolean counts) {
    Value value = cell.get();
    Object amount = value.amount();
    Object before = amount == null ? null : lastValues.put(variable, amount);
    if (counts
        || value.has(Trait.VARYING)
        || (before != null && !before.equals(amount) && !value.has(Trait.CLOCK))) {
      varying.add(variable);
      cell.set(value.with(Trait.VARYING));
    }
    run.wrote(variable, cell);
    if (value.has(Trait.SITE) && !BoundWords.isByProduct(variable.name())) {
      run.sawDelay(cell.get());
    }
  }

  /** Notes a setting that the figures rest on, and the count that the site works with. */
  private Value seen(Expression reference, String name, boolean isSetting, Value value) {
    Value.Origin origin = value.origin();
    Object content = value.content();
    if (isSetting
        && origin != null
        && content != null
        && value.amount() != null
        && !value.moves()
        && !run.trace.inputs.containsKey(name)
        && !isCount(reference)) {
      String text =
          name + " = " + Units.show(content) + (origin.how().isEmpty() ? "" : ", " + origin.how());
      run.trace.inputs.put(name, new Schedule.Input(text, origin.path(), origin.line()));
    }
    Trace.Round round = run.round();
    if (round != null && supplied.isCounter(reference)) {
      round.count =
          value.content() instanceof Value.Holder atomic && atomic.cells().size() == 1
              ? atomic.cells().get(0).get().amount()
              : value.amount();
    }
    return value;
  }

  /** A field named {@code attempts} that nothing steps is a limit, and no count. */
  private static boolean isCount(Expression reference) {
    Optional<Variable> field =
        reference instanceof MethodCallExpr getter
            ? Program.property(getter)
            : Program.variable(reference);
    return Counting.isNamed(reference)
        && field
            .filter(one -> one.kind() == Variable.Kind.FIELD)
            .filter(one -> one.writes().stream().allMatch(write -> write.kind() == Write.Kind.SET))
            .isEmpty();
  }
}
