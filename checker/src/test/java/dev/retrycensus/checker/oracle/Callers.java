package dev.retrycensus.checker.oracle;

import static dev.retrycensus.checker.oracle.JavaText.block;
import static dev.retrycensus.checker.oracle.JavaText.lines;

import java.util.List;
import java.util.Locale;

/** Writes each caller's entry point, and the way from there to the sender. */
final class Callers {
  /** How an entry point comes by its sender. */
  private enum Creation {
    IN_PLACE,
    FACTORY,
    SUPPLIER,
    REGISTRY
  }

  /** How it then gets to call it. */
  private enum Reach {
    DIRECTLY,
    THROUGH_A_LIST,
    THROUGH_LAYERS,
    THROUGH_A_SHARED_LAYER
  }

  private final Draft draft;
  private final Host sender;
  private final Operation operation;
  private final List<Parameter> signature;

  /** Whether no sender can be made without the entry point's parameter. */
  private final boolean needsOperation;

  Callers(Draft draft, Host sender, Operation operation, List<Parameter> signature) {
    this.draft = draft;
    this.sender = sender;
    this.operation = operation;
    this.signature = signature;
    this.needsOperation = sender.takes(Operation.NAME) && !operation.entryParameter().isEmpty();
  }

  void write() {
    Creation creation = draft.choices().pick(Creation.IN_PLACE);
    Reach reach = draft.choices().pick(Reach.DIRECTLY);
    for (String caller : draft.callers()) {
      draft.declare(caller, "public class " + caller);
      draft.reserve(caller, caller);
      draft.add(
          caller,
          block(
              "public static void serve(" + operation.entryParameter() + ") throws Exception",
              String.join("\n", draft.preparation(caller)),
              create(creation, caller),
              reach(reach, caller)));
    }
  }

  private String create(Creation creation, String caller) {
    return switch (creation) {
      case IN_PLACE -> sender.construction(caller, "sender");
      case FACTORY -> "Sender sender = " + factory(caller) + ";";
      case SUPPLIER ->
          "Supplier<Sender> maker = () -> " + factory(caller) + ";\nSender sender = maker.get();";
      case REGISTRY -> {
        String key = '"' + caller.toLowerCase(Locale.ROOT) + '"';
        String put = "Registry.SENDERS.put(" + key + ", " + factory(caller) + ");";
        draft.add("Registry", "static final Map<String, Sender> SENDERS = new HashMap<>();");
        if (!needsOperation) {
          draft.add("Registry", block("static", Program.markLines(put, List.of(caller))));
        }
        yield lines(
            needsOperation ? put : "", "Sender sender = Registry.SENDERS.get(" + key + ");");
      }
    };
  }

  /** Returns a call of the caller's own method in a class of factories. */
  private String factory(String caller) {
    String name = "for" + caller;
    String method =
        block(
            "static Sender %s(%s)"
                .formatted(name, needsOperation ? operation.entryParameter() : ""),
            sender.construction(caller, "sender"),
            "return sender;");
    draft.add("Senders", Program.markLines(method, List.of(caller)));
    return "Senders.%s(%s)".formatted(name, needsOperation ? Operation.NAME : "");
  }

  private String reach(Reach reach, String caller) {
    String arguments = "(" + Parameter.givenBy(caller, signature) + ");";
    return switch (reach) {
      case DIRECTLY -> "sender.send" + arguments;
      case THROUGH_A_LIST ->
          lines(
              "List<Sender> senders = new ArrayList<>();",
              "senders.add(sender);",
              draft.choices().oneIn(2)
                  ? "senders.get(0).send" + arguments
                  : block("for (Sender each : senders)", "each.send" + arguments));
      case THROUGH_LAYERS -> {
        String service = caller + "Service";
        String facade = caller + "Facade";
        layer(service, Draft.SENDER, "send");
        layer(facade, service, "forward");
        draft.reserve(service, caller);
        draft.reserve(facade, caller);
        yield "new %s(new %s(sender)).forward%s".formatted(facade, service, arguments);
      }
      case THROUGH_A_SHARED_LAYER -> {
        layer("Dispatcher", Draft.SENDER, "send");
        yield "new Dispatcher(sender).forward" + arguments;
      }
    };
  }

  private void layer(String name, String target, String method) {
    draft.add(
        name,
        "private final " + target + " target;",
        block(name + "(" + target + " target)", "this.target = target;"),
        block(
            "void forward(" + Parameter.declared(signature) + ") throws Exception",
            "target." + method + "(" + Parameter.passedOn(signature) + ");"));
  }
}
