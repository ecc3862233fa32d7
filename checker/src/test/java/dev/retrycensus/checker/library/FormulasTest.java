package dev.retrycensus.checker.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.retrycensus.checker.library.Formula.Signature;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormulasTest {
  @Test
  void everyRuleIsKnownToItsFormula() {
    assertThat(Catalogue.rules())
        .allSatisfy(
            rule -> {
              Formula formula = Formulas.named(rule.formula());
              List<String> calls =
                  formula.all(Signature.class).stream().map(Signature::name).toList();
              if (rule.kind() != LibraryRule.Kind.KEY) {
                assertThat(calls)
                    .as(rule.target())
                    .anyMatch(call -> LibraryRule.matches(call, rule.name()));
              } else if (!rule.target().endsWith("[*]")) {
                assertThat(KeyValues.prefixOf(rule.target(), formula))
                    .as(rule.target())
                    .isPresent();
              }
            });
  }

  @Test
  void everyFormulaInUseGivesWaitsOrSaysWhyNot() {
    assertThat(Catalogue.rules().stream().map(LibraryRule::formula).distinct())
        .allMatch(
            name ->
                Formulas.named(name).first(Formula.Wait.class).isPresent()
                    != Formulas.named(name).first(Formula.NoWaits.class).isPresent());
  }

  /** A misspelt name would only ever be unknown. */
  @Test
  void everyVariableOfAWaitIsSetSomewhere() {
    for (String name : Catalogue.rules().stream().map(LibraryRule::formula).distinct().toList()) {
      Formula formula = Formulas.named(name);
      Set<String> known = new HashSet<>(Set.of("n", "draw", "base", "upper"));
      formula.statements().stream().flatMap(FormulasTest::setBy).forEach(known::add);

      assertThat(formula.first(Formula.Wait.class).stream().flatMap(w -> w.millis().variables()))
          .as(name)
          .isSubsetOf(known);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 + 2 * 3 ^ 2 - -1               | 20
          min(none, 7) / 2                 | 3.5
          not 1 < 2 or 2 <= 2 and 1 != 1   | 1
          0 * unknown                      | 0
          unknown > 1 and 0                | 0
          unknown > 1 or 1                 | 1
          when(unknown, 1, 2)              | NaN
          fibonacci(7) + floor(exp(1))     | 15
          has(first) + 1                   | 1
          """)
  void arithmeticWithUnknowns(String text, double expected) {
    assertThat(Double.valueOf(FormulaExpressionParser.parse(text).in(new FormulaVariables())))
        .isEqualTo(Double.valueOf(expected));
  }

  @ParameterizedTest
  @ValueSource(strings = {"wait 1 +", "wait min(1)", "wait (1", "wait 1 2", "sleep 1"})
  void aLineThatCannotBeReadIsRefused(String line) {
    assertThatIllegalArgumentException().isThrownBy(() -> StatementParser.parse(line));
  }

  private static Stream<String> setBy(Formula.Statement statement) {
    if (statement instanceof Signature call) {
      return Stream.concat(
          call.parameters().stream().map(Formula.Parameter::variable),
          call.assignments().stream().map(Formula.Assignment::variable));
    } else if (statement instanceof Formula.Key key) {
      return Stream.of(key.parameter().variable());
    } else if (statement instanceof Formula.Default byDefault) {
      return Stream.of(byDefault.assignment().variable());
    }
    return statement instanceof Formula.Let let
        ? Stream.of(let.assignment().variable())
        : Stream.empty();
  }
}
