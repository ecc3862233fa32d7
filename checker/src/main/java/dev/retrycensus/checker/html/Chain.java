package dev.retrycensus.checker.html;

import dev.retrycensus.checker.facts.Figure;
import dev.retrycensus.checker.facts.Layering;
import dev.retrycensus.registry.SiteId;
import java.util.List;
import java.util.Optional;

/** Retries that run inside each other, outermost first, and the calls that they multiply to. */
record Chain(List<Box> boxes, String calls) {
  record Box(String symbol, int line, Anchor anchor, String attempts) {
    List<String> symbolPieces() {
      return CodeLines.pieces(symbol);
    }
  }

  /** Empty for a retry with none inside it. */
  static Optional<Chain> of(Layering layering, String prefix) {
    if (layering.layers().size() < 2) {
      return Optional.empty();
    }
    return Optional.of(
        new Chain(
            layering.layers().stream().map(layer -> box(layer, prefix)).toList(), calls(layering)));
  }

  private static Box box(Layering.Layer layer, String prefix) {
    Figure attempts = layer.attempts();
    return new Box(
        SiteId.parse(layer.id()).map(SiteId::symbol).orElse(layer.path()),
        layer.line(),
        new Anchor(prefix + layer.id()),
        attempts instanceof Figure.Known
            ? Cell.count(attempts).text()
                + (attempts.equals(Figure.of(1)) ? " attempt" : " attempts")
            : attempts.isUnknown() ? "attempts unknown" : "no limit seen");
  }

  private static String calls(Layering layering) {
    Figure calls = layering.orAtLeast(layering.calls(), Layering.CALLS);
    if (calls instanceof Figure.Known) {
      return (layering.calls().isUnknown() ? "at least " : "")
          + Cell.count(calls).text()
          + " calls";
    }
    return calls.isUnknown() ? "calls unknown" : "no limit seen on calls";
  }
}
