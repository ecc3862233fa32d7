package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.facts.Advice.Outcome;
import dev.retrycensus.checker.facts.Probe;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Follows a Retry-After that its reader leaves in a field, an exception or a result: a second run
 * takes it from there to the wait.
 *
 * @param site the read of the header
 * @param reactions takes what is found
 */
record AdviceRelay(
    Tree tree, Site site, Probing probing, Ways paths, Map<Probe, Reaction> reactions) {

  /** Finds the ways that a run takes through a repetition. */
  interface Ways {
    List<ProbePath> from(Site start, Repetition repetition, Probing first);
  }

  /** The ways on which a value that is taken over at this point is waited for. */
  Stream<ProbePath> waitsAfter(Point reader, Probing handedOver) {
    Site taken = new Site(Site.Kind.READ, site.code(), reader, null);
    for (List<Repetition> near : Repetitions.aroundRead(tree, reader)) {
      List<ProbePath> waits =
          near.stream()
              .flatMap(repetition -> paths.from(taken, repetition, handedOver).stream())
              .filter(ProbePath::waits)
              .toList();
      if (!waits.isEmpty()) {
        return waits.stream();
      }
    }
    return Stream.empty();
  }

  /**
   * Takes the value from each place that reads a field in which it was left. False if those are too
   * many.
   */
  boolean follow(ProbePath first) {
    List<Field> carriers = first.reply().carriers();
    List<Point> readers = new ArrayList<>();
    for (Field field : carriers) {
      if (!tree.program()
          .readers(field)
          .match(found -> readers.addAll(found) || found.isEmpty(), cutoff -> false)) {
        return false;
      }
    }
    if (readers.size() > AdviceRuns.MOST_PLACES) {
      return false;
    }
    for (Point reader : readers) {
      waitsAfter(reader, handingOver(probing, first.reply(), carriers))
          .forEach(wait -> relayed(first, carriers, wait));
    }
    return true;
  }

  private void relayed(ProbePath first, List<Field> carriers, ProbePath wait) {
    for (Probe probe : Probe.values()) {
      Trace trace = first.subject().run(first.found().plan.trying(probing.sending(probe)));
      Reply reply = Objects.requireNonNull(trace.reply);
      Reaction own = Reaction.of(first, trace, null);
      Reaction reaction;
      if (own.outcome() == Outcome.THROWS || own.outcome() == Outcome.UNKNOWN) {
        reaction = own;
      } else if (carriers.stream().allMatch(reply::lacks)
          || (trace.escaped != null && first.found().escaped == null)) {
        // Without the exception or the object that would carry it, the wait is never come to.
        reaction = new Reaction(Outcome.GIVES_UP, null, null, reply.parsed, "");
      } else {
        boolean leavesNothing = trace.escaped == null && carriers.stream().noneMatch(reply::keeps);
        reaction =
            leavesNothing && (reply.cameBack() || !reply.waits.isEmpty())
                ? own
                : wait.react(handingOver(probing.sending(probe), reply, carriers))
                    .parsedIf(reply.parsed);
        // Nothing holds it back there, but a caller out of sight may have a delay of its own.
        if (leavesNothing && !reply.cameBack() && Objects.equals(reaction.mostMs(), 0.0)) {
          reaction = new Reaction(Outcome.WAITS, null, null, reply.parsed, "");
        }
      }
      reactions.merge(probe, reaction, Reaction::and);
    }
  }

  private Probing handingOver(Probing probe, Reply reply, List<Field> carriers) {
    return probe.after(site.point().procedure(), reply.handOver(carriers));
  }
}
