package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ReturnStmt;
import dev.retrycensus.checker.facts.Advice;
import dev.retrycensus.checker.facts.Advice.Outcome;
import dev.retrycensus.checker.facts.Advice.Use;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Probe;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Operations;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Repetition;
import dev.retrycensus.checker.java.flow.Repetitions;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.words.HeaderWords;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts each {@link Probe} into a read of Retry-After, and follows it to the wait. Where the value
 * is left in a field or an exception, a second run takes it from there.
 */
public final class AdviceRuns {
  private static final int MOST_PLACES = 8;

  private final Slice slice;
  private final Configuration configuration;
  private final Assumptions assumptions;
  private final Probing probing;
  private final Map<Probe, Reaction> reactions = new EnumMap<>(Probe.class);
  private final Advice advice;

  public AdviceRuns(Slice slice, Configuration configuration, Assumptions assumptions) {
    this.slice = slice;
    this.configuration = configuration;
    this.assumptions = assumptions;
    Expression site = (Expression) slice.site();
    String name = Program.constant(site).orElse(null) instanceof String text ? text : "Retry-After";
    probing =
        new Probing(
            name,
            null,
            slice.steps().stream()
                .map(ValueFlow.Step::value)
                .flatMap(
                    value ->
                        (value instanceof MethodCallExpr getter
                                ? Program.property(getter)
                                : Program.variable(value))
                            .stream())
                .filter(variable -> variable.kind() == Variable.Kind.FIELD)
                .collect(Collectors.toSet()),
            null);
    advice =
        HeaderWords.countsMillis(name) || HeaderWords.countsMillis(Syntax.nameOf(site))
            ? Advice.unknown(
                Use.UNKNOWN, "the header counts milliseconds, which the model does not define")
            : follow();
  }

  public Advice advice() {
    return advice;
  }

  public List<Caution> cautions() {
    return AdviceCautions.of(reactions, slice.site());
  }

  private Advice follow() {
    List<Optional<ProbePath>> reads = new ArrayList<>();
    Repetitions.of(slice, use -> true).stream()
        .limit(MOST_PLACES)
        .forEach(repetition -> reads.addAll(paths(repetition, probing)));
    // Where the callers lead nowhere, the functions around the read may still tell.
    for (Node inner = slice.site();
        Branches.function(inner).isPresent()
            && reads.stream()
                .flatMap(Optional::stream)
                .noneMatch(path -> path.waits() || path.keeps());
        inner = Branches.function(inner).orElseThrow()) {
      Repetition own = Repetitions.around(inner);
      own.marks().add(slice.site());
      reads.removeIf(Optional::isEmpty);
      reads.addAll(paths(own, probing));
    }
    List<ProbePath> found = reads.stream().flatMap(Optional::stream).toList();
    boolean isComplete = found.size() == reads.size();
    found.stream().filter(ProbePath::waits).forEach(this::direct);
    if (reactions.isEmpty()) {
      for (ProbePath read : found.stream().filter(ProbePath::keeps).toList()) {
        for (Optional<ProbePath> wait : waitsAfter(read)) {
          isComplete &= wait.isPresent();
          wait.filter(ProbePath::waits).ifPresent(path -> relayed(read, path));
        }
      }
    }
    if (!reactions.isEmpty() && !isComplete) {
      reactions.clear();
      return Advice.unknown(Use.WAIT, "its settings come from more places than are followed");
    }
    return reactions.isEmpty() ? withoutWait(found) : table(Use.WAIT);
  }

  /** The code may pick a wait by the header, or drop the value and make its own. */
  private Advice withoutWait(List<ProbePath> reads) {
    if (!slice.reachesNoWait()) {
      String why =
          slice.waits().isEmpty()
              ? "the value goes to code that is not followed"
              : "the way from the read to the wait could not be followed";
      Use use = slice.waits().isEmpty() ? Use.UNKNOWN : Use.WAIT;
      reads.forEach(path -> atTheRead(path, why));
      return reactions.isEmpty() ? Advice.unknown(use, why) : table(use);
    }
    reads.stream().filter(path -> !path.reply().waits.isEmpty()).forEach(this::direct);
    if (reactions.isEmpty()) {
      return Advice.unknown(Use.NO_WAIT, "the value never becomes a wait");
    }
    boolean picks =
        reactions.values().stream()
                .filter(one -> one.outcome() == Outcome.WAITS)
                .map(one -> Optional.ofNullable(one.mostMs()))
                .distinct()
                .count()
            > 1;
    return table(picks ? Use.WAIT : Use.NO_WAIT);
  }

  private Advice table(Use use) {
    List<Advice.Row> rows = new ArrayList<>();
    reactions.forEach(
        (probe, one) ->
            rows.add(
                new Advice.Row(
                    probe, one.outcome(), one.mostMs(), one.parsed() && use != Use.NO_WAIT)));
    return new Advice(
        rows,
        use,
        reactions.values().stream()
            .filter(one -> one.outcome() == Outcome.UNKNOWN)
            .map(Reaction::fault)
            .toList());
  }

  /**
   * Wherever the value goes, an exception that no caller in the tree can catch is known, and so is
   * what is parsed.
   */
  private void atTheRead(ProbePath path, String why) {
    boolean hasNoCatcher =
        path.subject().isInSight()
            || (path.subject().repetition().function() instanceof MethodDeclaration method
                && (method.isAnnotationPresent("Override")
                    || Program.callers(method).calls().isEmpty()));
    for (Probe probe : Probe.values()) {
      Reaction reaction =
          Reaction.of(path.subject(), path.run(path.found().plan, sending(probe)), null);
      reactions.merge(
          probe,
          (reaction.outcome() == Outcome.THROWS && hasNoCatcher)
              ? reaction
              : Reaction.unknown(why).parsedIf(reaction.parsed()),
          Reaction::and);
    }
  }

  private void direct(ProbePath path) {
    List<ProbePath> vetoes = vetoesOf(path.subject().repetition().function());
    for (Probe probe : Probe.values()) {
      Reaction reaction = path.react(plan -> path.run(plan, sending(probe)));
      boolean isRefused =
          vetoes.stream()
              .map(
                  veto ->
                      Objects.requireNonNull(
                              veto.subject().run(veto.found().plan.trying(sending(probe))).reply)
                          .result)
              .anyMatch(
                  answer -> answer.has(Value.Trait.SITE) && Boolean.FALSE.equals(answer.content()));
      reactions.merge(
          probe,
          isRefused ? new Reaction(Outcome.GIVES_UP, null, null, reaction.parsed(), "") : reaction,
          Reaction::and);
    }
  }

  /**
   * A library asks a strategy whether to retry before it asks how long to wait, and that answer may
   * depend on the header too.
   */
  private List<ProbePath> vetoesOf(Node function) {
    List<ProbePath> vetoes = new ArrayList<>();
    for (MethodDeclaration sibling :
        Reaction.isStrategy(function)
            ? Repetitions.questionsBeside(function)
            : List.<MethodDeclaration>of()) {
      Repetition asking = Repetitions.around(sibling.getName());
      asking.marks().add(slice.site());
      paths(asking, probing).stream().flatMap(Optional::stream).forEach(vetoes::add);
    }
    return vetoes;
  }

  private void relayed(ProbePath read, ProbePath wait) {
    for (Probe probe : Probe.values()) {
      Trace first = read.subject().run(read.found().plan.trying(sending(probe)));
      Reply reply = Objects.requireNonNull(first.reply);
      Reaction atRead = Reaction.of(read.subject(), first, null);
      // Without the exception or the object that would carry it, the wait is never come to.
      boolean carriesNothing =
          reply.kept.isEmpty()
              && read.reply().kept.keySet().stream().allMatch(Variable::isFinalField);
      boolean givesUp = carriesNothing || (first.escaped != null && read.found().escaped == null);
      Reaction reaction = atRead;
      if (atRead.outcome() != Outcome.THROWS && atRead.outcome() != Outcome.UNKNOWN) {
        reaction =
            givesUp
                ? new Reaction(Outcome.GIVES_UP, null, null, reply.parsed, "")
                : wait.react(plan -> wait.run(plan, sending(probe).after(reply.kept)))
                    .parsedIf(reply.parsed);
      }
      reactions.merge(probe, reaction, Reaction::and);
    }
  }

  /** The functions that wait for what the read left in a field, or that tell a library to. */
  private List<Optional<ProbePath>> waitsAfter(ProbePath read) {
    Set<Node> functions = Syntax.identitySet();
    Stream<Expression> returned =
        slice.steps().stream()
            .map(ValueFlow.Step::value)
            .filter(
                value ->
                    Syntax.parent(value) instanceof ReturnStmt
                        && Branches.function(value).filter(Reaction::isStrategy).isPresent());
    return Stream.concat(slice.waits().stream().map(wait -> wait.outermost().value()), returned)
        .map(Repetitions::around)
        .filter(repetition -> functions.add(repetition.function()))
        .limit(MOST_PLACES)
        .flatMap(
            repetition -> paths(repetition, read.reply().probing.after(read.reply().kept)).stream())
        .toList();
  }

  private List<Optional<ProbePath>> paths(Repetition repetition, Probing first) {
    slice.steps().stream()
        .map(ValueFlow.Step::value)
        .filter(value -> !Operations.isInMessage(value))
        .forEach(repetition.marks()::add);
    return ProbePath.all(
        new Subject(
            slice,
            repetition,
            null,
            new Subject.Surroundings(configuration, assumptions, new Budget())),
        first.handedOver() != null
            ? List.of(first)
            : List.of(sending(Probe.SECONDS_30), first.with("1"), sending(Probe.DATE_FUTURE)));
  }

  private Probing sending(Probe probe) {
    return probing.with(probe.header(Waits.START).orElse(null));
  }
}
