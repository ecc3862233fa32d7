package dev.retrycensus.conformance.trace;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;

/**
 * The model's answer to one query.
 *
 * @param value a Long, a String, a Boolean, or a BigDecimal for an amount
 * @param rule the rule that most directly decided it
 */
record Answer(Object value, String rule) {
  /** Amounts travel as strings, so that no JSON library rounds them. */
  static String write(List<?> values) {
    return Json.write(
        values.stream()
            .map(value -> value instanceof BigDecimal amount ? amount.toPlainString() : value)
            .toList());
  }

  static String writeValues(List<Answer> answers) {
    return write(answers.stream().map(Answer::value).toList());
  }

  /** Numbers and amounts are compared by value: 5.0 is 5, and "1.50" is "1.5". */
  boolean matches(JsonNode given) {
    if (value instanceof Long seconds) {
      return given.isNumber() && given.decimalValue().compareTo(BigDecimal.valueOf(seconds)) == 0;
    }
    if (value instanceof BigDecimal amount) {
      return given.isTextual()
          && Event.AMOUNT.matcher(given.textValue()).matches()
          && new BigDecimal(given.textValue()).compareTo(amount) == 0;
    }
    return value.equals(given.isBoolean() ? (Object) given.booleanValue() : given.textValue());
  }
}
