package dev.retrycensus.checker.oracle;

import java.util.Optional;

/**
 * What is attempted. It is always code outside the tree: a method of {@link Gateway}, or what the
 * entry point is handed.
 *
 * @param call the expression that makes one attempt
 * @param parameter how the sender gets the operation, unless it calls the gateway itself
 * @param entryParameter the declaration of the entry points' parameter, or nothing
 */
record Operation(
    Failure failure, String call, Optional<Parameter> parameter, String entryParameter) {
  static final String NAME = "operation";

  /** How an attempt fails. A chain of futures has only the first, as a failed future. */
  enum Failure {
    UNCHECKED,
    CHECKED,
    FALSE,
    STATUS,
    STATUS_SWITCH
  }

  private enum Origin {
    ENTRY_PARAMETER,
    GATEWAY,
    LAMBDA,
    METHOD_REFERENCE
  }

  /** A functional interface and its method, and the gateway's method that fits it. */
  private record Signature(String type, String method, String gateway) {}

  static Operation draw(Choices choices, boolean isFuture) {
    Failure failure = isFuture ? Failure.UNCHECKED : choices.pick(Failure.UNCHECKED);
    Signature signature =
        isFuture
            ? new Signature("Supplier<CompletableFuture<String>>", "get", "publishAsync")
            : switch (failure) {
              case UNCHECKED -> new Signature("Runnable", "run", "publish");
              case CHECKED -> new Signature("Callable<String>", "call", "download");
              case FALSE -> new Signature("BooleanSupplier", "getAsBoolean", "upload");
              case STATUS, STATUS_SWITCH -> new Signature("IntSupplier", "getAsInt", "post");
            };
    String direct = "Gateway." + signature.gateway() + "()";
    return switch (choices.pick(Origin.ENTRY_PARAMETER)) {
      case ENTRY_PARAMETER -> handed(failure, signature, NAME, signature.type() + " " + NAME);
      case GATEWAY -> new Operation(failure, direct, Optional.empty(), "");
      case LAMBDA -> handed(failure, signature, "() -> " + direct, "");
      case METHOD_REFERENCE -> handed(failure, signature, "Gateway::" + signature.gateway(), "");
    };
  }

  private static Operation handed(
      Failure failure, Signature signature, String argument, String entryParameter) {
    return new Operation(
        failure,
        NAME + "." + signature.method() + "()",
        Optional.of(new Parameter(signature.type(), NAME, caller -> argument)),
        entryParameter);
  }

  /** Makes an attempt, and opens the block that runs after a success. */
  String opening() {
    return switch (failure) {
      case UNCHECKED, CHECKED -> "try {\n" + call + ";";
      case FALSE -> "boolean ok = " + call + ";\nif (ok) {";
      case STATUS -> "int status = " + call + ";\nif (status != 503) {";
      case STATUS_SWITCH -> "int status = " + call + ";\nswitch (status) {\ncase 200 -> {";
    };
  }

  /** Ends that block, and opens the one that runs after a failure. */
  String onFailure() {
    return switch (failure) {
      case UNCHECKED -> "} catch (IllegalStateException e) {";
      case CHECKED -> "} catch (" + (parameter.isEmpty() ? "IOException" : "Exception") + " e) {";
      case FALSE, STATUS -> "} else {";
      case STATUS_SWITCH -> "}\ndefault -> {";
    };
  }

  String closing() {
    return failure == Failure.STATUS_SWITCH ? "}\n}" : "}";
  }

  /** The statement that gives up in the block of a failure. */
  String rethrow() {
    return (failure == Failure.UNCHECKED || failure == Failure.CHECKED)
        ? "throw e;"
        : "throw new IllegalStateException(\"" + Gateway.FAILURE + "\");";
  }
}
