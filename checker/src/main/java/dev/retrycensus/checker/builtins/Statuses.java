package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.FieldName;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Value;
import dev.retrycensus.checker.machine.Value.Trait;
import dev.retrycensus.checker.words.TypeNames;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which HTTP clients tell the status of a reply, or of the exception for one. A number
 * stands for a library's own type of status.
 */
public record Statuses(int status) {
  public static final int CLASS = 100;
  private static final String ACCESSOR =
      "(?i)(get)?(raw|http|response)?(status|(status)?code(value)?)";
  private static final String CONSTANTS = "Http\\w*|(Response\\.)?Status|StatusCodes?";
  private static final Map<String, Integer> NAMED =
      Map.ofEntries(
          Map.entry("OK", 200),
          Map.entry("CREATED", 201),
          Map.entry("ACCEPTED", 202),
          Map.entry("NO_CONTENT", 204),
          Map.entry("MULTIPLE_CHOICES", 300),
          Map.entry("MULT_CHOICE", 300),
          Map.entry("NOT_MODIFIED", 304),
          Map.entry("BAD_REQUEST", 400),
          Map.entry("UNAUTHORIZED", 401),
          Map.entry("FORBIDDEN", 403),
          Map.entry("NOT_FOUND", 404),
          Map.entry("REQUEST_TIMEOUT", 408),
          Map.entry("CLIENT_TIMEOUT", 408),
          Map.entry("CONFLICT", 409),
          Map.entry("TOO_MANY_REQUESTS", 429),
          Map.entry("INTERNAL_SERVER_ERROR", 500),
          Map.entry("INTERNAL_ERROR", 500),
          Map.entry("BAD_GATEWAY", 502),
          Map.entry("SERVICE_UNAVAILABLE", 503),
          Map.entry("UNAVAILABLE", 503),
          Map.entry("GATEWAY_TIMEOUT", 504));

  /** Empty unless the call asks an attempt's outcome for its status, or a status for its class. */
  public Optional<Value> call(Invocation call) {
    Value receiver = call.receiver();
    if (receiver == null || call.arity() > 0) {
      return Optional.empty();
    }
    String name = call.name();
    boolean isNumber = receiver.content() instanceof Integer;
    if (!isNumber && !receiver.isOutcome()) {
      return Optional.empty();
    }
    Value number = isNumber ? receiver : Value.of(status).with(Trait.STATUS);
    Object answer = answer(name, (Integer) number.content(), isNumber);
    boolean mayGiveNumber = Spelling.matches(call.callee().resultType(), "|int|Integer|Http\\w*");
    return answer instanceof Boolean || (answer != null && mayGiveNumber)
        ? Optional.of(number.holding(answer))
        : Optional.empty();
  }

  /**
   * What a method with no arguments gives of a reply that has the status, or of the status itself;
   * null if it is none that tells of that.
   */
  public static @Nullable Object answer(String method, int status, boolean isOfStatus) {
    int digit = status / CLASS;
    if (namesStatus(method) || (isOfStatus && method.equals("value"))) {
      return status;
    }
    return switch (method) {
      case "isSuccessful", "is2xxSuccessful" -> digit == 2;
      case "is4xxClientError" -> digit == 4;
      case "is5xxServerError" -> digit == 5;
      case "isError" -> isOfStatus ? digit >= 4 : null;
      default -> null;
    };
  }

  public static boolean namesStatus(String member) {
    return Spelling.matches(member, ACCESSOR);
  }

  /** Empty unless the field holds an outcome's status, or is a library's constant for one. */
  public Optional<Value> load(FieldName field, @Nullable Value object) {
    if (object != null
        && object.isOutcome()
        && namesStatus(field.name())
        && field.field().filter(own -> !TypeNames.isNumber(own.type())).isEmpty()) {
      return Optional.of(Value.of(status).with(Trait.STATUS));
    }
    return named(field).map(Value::of);
  }

  /** Empty unless the field is a library's constant for a status. */
  public static Optional<Integer> named(FieldName field) {
    String name = field.name().replaceFirst("^(SC|HTTP|STATUS_CODE)_", "");
    return Optional.ofNullable(NAMED.get(name))
        .filter(
            any ->
                field.field().isEmpty()
                    && (!name.equals(field.name()) || Spelling.matches(field.owner(), CONSTANTS)));
  }
}
