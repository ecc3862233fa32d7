package dev.retrycensus.checker.java.bounds;

import dev.retrycensus.checker.facts.Construct;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.SliceForm;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.normal.NormalForm;
import dev.retrycensus.checker.scenario.Footprint;
import dev.retrycensus.checker.scenario.Repeated;
import dev.retrycensus.checker.scenario.Repetition;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What the gate holds of the places that run a retry, as {@link SliceForm#uses} has it. */
record UseForms(RetryEnds ends, Nestings nestings) {

  /** {@code form} is that of the site's slice, and {@code runs} what its runs went through. */
  Set<String> of(Construct site, NormalForm form, List<Footprint> runs) {
    Set<String> uses = new TreeSet<>();
    RetryEnds.Ends own = ends.of(site);
    if (site.form() == Form.CLIENT) {
      // All that a program does with a client is business.
      return uses;
    }
    for (Point call : own.calls()) {
      boolean isSite = site.form() == Form.CALL && SharedRetries.placeOf(call).equals(site.place());
      String user =
          isSite ? SliceForm.OWN_OPERATION : call.span().path() + "#" + call.span().symbol();
      if (!isSite) {
        uses.add(SliceForm.ASKED_FOR_IN + user);
      }
      Stream.concat(
              form.failuresSortedBy(Repeated.handedTo(List.of(call)).code()).stream(),
              nestings.othersAt(call, site).stream())
          .forEach(fact -> uses.add(SliceForm.factOf(user, fact)));
    }
    List<Point> operation = own.calls().isEmpty() ? operationOf(own, runs) : List.of();
    form.failuresSortedBy(operation)
        .forEach(fact -> uses.add(SliceForm.factOf(SliceForm.OWN_OPERATION, fact)));
    return uses;
  }

  /** For a site that is only a delay, it is the operation of the loops that wait for it. */
  private static List<Point> operationOf(RetryEnds.Ends own, List<Footprint> runs) {
    return own.repetition() != null || own.method() != null
        ? own.repeated().code()
        : runs.stream()
            .map(Footprint::repetition)
            .filter(one -> one.kind() == Repetition.Kind.LOOP)
            .flatMap(loop -> Repeated.in(loop).code().stream())
            .toList();
  }
}
