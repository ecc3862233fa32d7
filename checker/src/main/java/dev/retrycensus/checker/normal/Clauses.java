package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.ir.Block.Handler;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Gives one spelling to a multi-catch and to the clauses that it stands for. */
final class Clauses {
  private Clauses() {}

  /** Neighbours with the same code become one. That with the {@code site} stays as it is. */
  static List<Handler> joined(List<Handler> handlers, Body body, Span site) {
    List<Handler> joined = new ArrayList<>();
    for (Handler next : handlers) {
      int last = joined.size() - 1;
      if (last >= 0 && !next.span().contains(site) && areAlike(joined.get(last), next, body)) {
        Handler first = joined.get(last);
        joined.set(
            last,
            new Handler(
                Stream.concat(first.types().stream(), next.types().stream()).toList(),
                first.block(),
                first.span(),
                first.statement()));
      } else {
        joined.add(next);
      }
    }
    return joined;
  }

  private static boolean areAlike(Handler one, Handler other, Body body) {
    return one.statement().equals(other.statement())
        && one.takesFailures()
        && other.takesFailures()
        && codeOf(one).equals(codeOf(other))
        && calleesIn(one, body).equals(calleesIn(other, body));
  }

  /** From the name of its variable on. */
  private static String codeOf(Handler clause) {
    String text = clause.span().text();
    return text.substring(text.lastIndexOf(' ', text.indexOf(')')) + 1);
  }

  /** The type of its variable may choose among overloads. */
  private static List<Procedure> calleesIn(Handler clause, Body body) {
    return body.points().stream()
        .filter(point -> clause.span().contains(point.span()))
        .flatMap(point -> Instruction.callIn(point.instruction()).stream())
        .flatMap(call -> call.callee().targets().stream())
        .toList();
  }
}
