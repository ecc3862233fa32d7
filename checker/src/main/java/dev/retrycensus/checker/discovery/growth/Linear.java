package dev.retrycensus.checker.discovery.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.discovery.match.Form;
import dev.retrycensus.checker.discovery.match.Match;
import dev.retrycensus.checker.discovery.match.Rule;
import dev.retrycensus.checker.flow.Counting;
import dev.retrycensus.checker.flow.Flow;
import dev.retrycensus.checker.flow.Names;
import dev.retrycensus.checker.flow.Timing;
import dev.retrycensus.checker.source.Member;
import java.util.List;
import java.util.Optional;

/** {@code sleep(base * attempt)}, and with two counters, {@code n * n * base}. */
final class Linear implements GrowthForm {
  @Override
  public Optional<Match> match(Node node) {
    return Product.of(node).filter(p -> !p.variables().isEmpty()).flatMap(Linear::judge);
  }

  private static Optional<Match> judge(Product product) {
    Expression node = product.node();
    Timing timing = Evidence.timing(Flow.of(node), product.operands());
    if (timing == Timing.NONE) {
      return Optional.empty();
    }
    List<Counting> counters =
        product.variables().stream()
            .map(Counting::of)
            .filter(counting -> Evidence.suffices(counting, timing))
            .toList();
    if (counters.isEmpty()) {
      return Optional.empty();
    }
    if (counters.size() > 1) {
      return Evidence.site(Form.POLYNOMIAL, node, timing);
    }
    // `sleep(n * 1000)`, where nothing shows what n is, more often turns seconds into millis.
    boolean converts =
        counters.get(0) == Counting.MAYBE
            && product.convertsUnit()
            && !Names.speaksOfRetry(Member.of(node).symbol());
    return converts
        ? Evidence.setAside(Form.LINEAR, node, Rule.UNIT_CONVERSION)
        : Evidence.site(Form.LINEAR, node, timing);
  }
}
