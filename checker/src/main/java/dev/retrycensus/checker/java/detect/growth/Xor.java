package dev.retrycensus.checker.java.detect.growth;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.facts.Rule;
import dev.retrycensus.checker.java.detect.Match;
import dev.retrycensus.checker.java.flow.Counting;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.ValueFlow;
import dev.retrycensus.checker.words.Timing;
import java.util.List;
import java.util.Optional;

/** {@code 2 ^ n}, written by someone who meant a power. */
final class Xor implements GrowthForm {
  @Override
  public List<TokenCondition> onTokens() {
    return List.of(
        TokenCondition.atSymbol(
            '^',
            (code, at) ->
                code.tokens().isNumber(at - 1)
                    || code.tokens().is(at - 1, ")")
                    || code.mayBeTime(at)));
  }

  @Override
  public Optional<Match> match(Node node) {
    if (!(node instanceof BinaryExpr xor)
        || xor.getOperator() != BinaryExpr.Operator.XOR
        || Program.isConstant(xor.getRight())) {
      return Optional.empty();
    }
    Timing timing = ValueFlow.of(xor).timing();
    if (timing != Timing.NONE && Evidence.suffices(Counting.of(xor.getRight()), timing)) {
      return Evidence.site(Form.XOR, xor, timing);
    }
    if (!endsInBase(xor.getLeft())) {
      return Optional.empty();
    }
    return Bits.isUsedAsBits(xor) && !timing.atLeast(Timing.DELAY)
        ? Evidence.setAside(Form.XOR, xor, Rule.BIT_MANIPULATION)
        : Evidence.site(Form.XOR, xor, timing);
  }

  /** {@code ^} binds last, so in {@code base * 2 ^ n} the 2 ends a product. */
  private static boolean endsInBase(Expression left) {
    Expression last = Syntax.bare(left instanceof BinaryExpr product ? product.getRight() : left);
    double base = last.isLiteralExpr() ? Program.number(last).orElse(0) : 0;
    // Whoever writes 0x2 or 0b10 means bits.
    return (base == 2 || base == 10) && !Bits.isHexOrBinary(last);
  }
}
