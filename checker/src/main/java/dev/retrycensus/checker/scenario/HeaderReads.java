package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Headers;
import dev.retrycensus.checker.facts.ModelAdvice;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.machine.Clock;
import dev.retrycensus.checker.machine.Failure;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.TypeNames;
import java.util.Optional;

/** Puts the probe into the calls by which code asks a reply for a header. */
final class HeaderReads {
  private final Run run;
  private final Reply reply;

  HeaderReads(Run run, Reply reply) {
    this.run = run;
    this.reply = reply;
  }

  static Invocation shaped(Invocation call, Run run) {
    Value receiver = call.receiver();
    boolean mayBeEmptyList =
        receiver != null
            && receiver.origin() instanceof Value.Origin.InCode origin
            && origin.how().equals("header")
            && !run.subject.tree().program().refersTo(origin.span(), "okhttp3");
    return receiver == null ? call : call.on(Headers.shapedFor(call, receiver, mayBeEmptyList));
  }

  /**
   * Empty unless the call asks for such a header. The reply is never an object of the run's own.
   */
  Optional<Value> call(Invocation call) {
    Value receiver = call.receiver();
    Probing probing = reply.probing;
    Span site = run.subject.site().code();
    if (probing.returned() != null && run.subject.site().point().is(call.call())) {
      reply.read();
      run.trace.last().passedSite = true;
      return Optional.of(probing.returned());
    }
    if (probing.handedOver() != null) {
      return Optional.empty();
    }
    if (receiver != null && receiver.has(Trait.SITE) && receiver.content() instanceof String) {
      return Headers.partOf(call, receiver, probing.name());
    }
    if (probing.comparesName()
        && receiver != null
        && !receiver.isKnown()
        && call.name().equals("iterator")
        && walksToSite(call, site)) {
      reply.read();
      return Optional.of(Headers.iterator(probing.header()));
    }
    if (Headers.readsWithModel(call, run.subject.tree().program())) {
      reply.read();
      reply.parsed = true;
      return Optional.of(
          Value.of(ModelAdvice.read(probing.header(), Clock.START)).with(Trait.SITE));
    }
    boolean hasSource = call.callee().targets().stream().anyMatch(Procedure::hasBody);
    if ((receiver != null && receiver.isKnown() && !(receiver.content() instanceof Failure))
        || (hasSource
            && (receiver == null
                || receiver.equals(call.frame().self)
                || TypeNames.isAmount(call.callee().resultType())))) {
      return Optional.empty();
    }
    return new Headers(probing.name(), probing.header(), reply::read, () -> reply.parsed = true)
        .answer(call, call.span().equals(site), hasSource);
  }

  private static boolean walksToSite(Invocation call, Span site) {
    return call.frame().procedure.body().loops().stream()
        .anyMatch(
            loop -> loop.header().end().span().equals(call.span()) && loop.span().contains(site));
  }
}
