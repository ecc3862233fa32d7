package dev.retrycensus.checker.attempt;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.facts.Caution;
import dev.retrycensus.checker.facts.Fault;
import dev.retrycensus.checker.facts.Operation;
import dev.retrycensus.checker.facts.Ref;
import dev.retrycensus.checker.ir.Callee;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.words.KeyWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.model.Evidence;
import dev.retrycensus.model.Replay;
import dev.retrycensus.model.Request;
import dev.retrycensus.registry.Replay.Basis;
import dev.retrycensus.registry.Witness;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what an attempt sends that is not safe to send again. The replay model judges. */
public final class Replays {
  private static final Pattern MAY_HAVE_ARRIVED =
      Pattern.compile(
          Operation.ANY
              + "|5xx|50[024]|(Unchecked)?IOException|(Runtime|Socket|SocketTimeout|HttpTimeout|Timeout|NoHttpResponse|RestClient|ResourceAccess|HttpServerError|Feign|Processing)Exception");
  private static final Pattern NEVER_SENT =
      Pattern.compile("(Connect|UnknownHost|NoRouteToHost|\\w*ConnectTimeout)Exception");
  private static final Pattern METHOD =
      Pattern.compile(
          "(?:Http)?(GET|PUT|DELETE|POST|PATCH)(?:For(?:Object|Entity|Location)|Mapping|Method)?",
          Pattern.CASE_INSENSITIVE);
  private static final List<String> CLIENTS =
      List.of(
          "java.net",
          "okhttp3",
          "javax.ws.rs",
          "jakarta.ws.rs",
          "org.springframework.web",
          "org.apache.http",
          "org.apache.hc");
  private static final Pattern STARTS_ANEW =
      Pattern.compile("reset|rewind|markSupported|isRepeatable|seek");

  private final AttemptCode code;
  private final Program program;

  private Replays(AttemptCode code) {
    this.code = code;
    program = code.tree().program();
  }

  /** {@code retriesOn} is as {@link Operation} has it. */
  public static Optional<Caution> in(AttemptCode code, List<String> retriesOn) {
    Replays search = new Replays(code);
    return retriesOn.stream().allMatch(NEVER_SENT.asMatchPredicate())
        ? Optional.empty()
        : search.spentStream().or(() -> search.request(retriesOn));
  }

  /** Why a repeat does no harm, where the one request in sight shows it. It cites that call. */
  public static Optional<dev.retrycensus.registry.Replay> harmless(
      AttemptCode code, List<String> retriesOn) {
    Replays search = new Replays(code);
    boolean isNeverSent =
        !retriesOn.isEmpty() && retriesOn.stream().allMatch(NEVER_SENT.asMatchPredicate());
    return search
        .sent()
        .filter(Sent::isOfHttp)
        .flatMap(
            sent -> {
              Basis basis =
                  switch (sent.method()) {
                    case "GET" -> Basis.READ_ONLY;
                    case "PUT", "DELETE" -> Basis.IDEMPOTENT;
                    default -> isNeverSent ? Basis.NOT_DISPATCHED : null;
                  };
              Span at = sent.at();
              Witness call = Witness.code(new Ref(at.path(), at.symbol()).toString(), at.text());
              return Optional.ofNullable(basis)
                  .map(one -> new dev.retrycensus.registry.Replay(one, List.of(call)));
            });
  }

  /** {@code isOfHttp} is false where only a constant's name, such as DELETE, suggests a request. */
  private record Sent(String method, Span at, String what, boolean isOfHttp) {}

  private List<Point> withSetUp() {
    return Stream.concat(code.points().stream(), code.setUp()).toList();
  }

  /** Code that picks among several methods does not show which this request has. */
  private Optional<Sent> sent() {
    List<Sent> sent = withSetUp().stream().flatMap(this::sentAt).toList();
    return sent.stream().map(Sent::method).distinct().count() == 1
        ? Optional.of(sent.get(0))
        : Optional.empty();
  }

  private Optional<Caution> request(List<String> retriesOn) {
    if (retriesOn.stream().noneMatch(MAY_HAVE_ARRIVED.asMatchPredicate())) {
      return Optional.empty();
    }
    Sent first = sent().orElse(null);
    if (first == null || onlyAsks(first)) {
      return Optional.empty();
    }
    boolean hasKey =
        withSetUp().stream()
            .map(Point::procedure)
            .distinct()
            .flatMap(one -> one.body().points().stream())
            .flatMap(point -> point.instruction().words())
            .anyMatch(KeyWords::isKey);

    Request plain = Request.of(first.method(), "", "");
    Request request = hasKey ? plain.withKey("key") : plain;
    return Replay.decide(request, Evidence.UNKNOWN, request, Replay.Receiver.HONOURS_KEY)
            == Replay.SAFE
        ? Optional.empty()
        : Optional.of(
            Fault.REQUEST_REPLAYED.caution(
                first.what() + " that may have arrived is sent again with no key",
                first.at().path(),
                first.at().line()));
  }

  /** Whether a POST changes anything is up to the server, so only its name can tell. */
  private boolean onlyAsks(Sent request) {
    String sender = request.at().symbol();
    return Stream.concat(
            Stream.of(sender.substring(sender.lastIndexOf('.') + 1)),
            AttemptCode.callsIn(code.top()).map(call -> call.callee().name()))
        .anyMatch(KeyWords::namesQuestion);
  }

  private Stream<Sent> sentAt(Point point) {
    if (!(point.instruction() instanceof Instruction.Call call)) {
      return Stream.empty();
    }
    if (isOfEveryRequest(point, call)) {
      return Stream.of(
          new Sent(
              "POST", call.span(), "it repeats every request of its client, and a POST", true));
    }
    Callee callee = call.callee();
    Stream<String> declared =
        callee.targets().stream()
            .filter(one -> !one.hasBody())
            .flatMap(one -> one.annotations().stream())
            .map(
                one ->
                    one.name().equals("RequestLine")
                        ? one.attribute("value").orElse("").split(" ", -1)[0]
                        : one.name());
    // `get`, `put` and `post` are methods of maps and event buses too.
    boolean isOfClient =
        callee.targets().isEmpty()
            && !callee.name().matches("get|put|delete|getMethod")
            && isNearClient(call);
    Stream<String> passed =
        callee.name().startsWith("equals") || Vocabulary.reports(call)
            ? Stream.empty()
            : call.arguments().stream()
                .flatMap(argument -> point.procedure().body().definitionsOf(argument).stream())
                .filter(given -> !(given.instruction() instanceof Instruction.Call))
                .flatMap(given -> given.instruction().words())
                .filter(Names::isUpperCase);
    return Stream.of(declared, Stream.of(callee.name()).filter(any -> isOfClient), passed)
        .flatMap(words -> words)
        .map(METHOD::matcher)
        .filter(Matcher::matches)
        .map(found -> found.group(1).toUpperCase(Locale.ROOT))
        .map(
            method ->
                new Sent(
                    method,
                    call.span(),
                    "a " + method,
                    callee.targets().stream()
                            .anyMatch(one -> !one.hasBody() && !one.annotations().isEmpty())
                        || isNearClient(call)));
  }

  private boolean isNearClient(Instruction.Call call) {
    return CLIENTS.stream().anyMatch(client -> program.refersTo(call.span(), client));
  }

  /** An interceptor that never asks for the method, in a tree that sends a POST. */
  private boolean isOfEveryRequest(Point point, Instruction.Call call) {
    Procedure own = point.procedure();
    return own.name().equals("intercept")
        && call.callee().name().matches("proceed|execute")
        && own.owner().lineage().stream()
            .anyMatch(type -> type.matches("(ClientHttpRequest)?Interceptor"))
        && code.tree().effects().of(own).procedures().stream()
            .flatMap(one -> AttemptCode.callsIn(one.body().points()))
            .noneMatch(other -> other.callee().name().matches("(getM|m)ethod(Value)?"))
        && program.hasWord(call.span(), "POST");
  }

  private Optional<Caution> spentStream() {
    List<Point> all = Stream.concat(code.points().stream(), code.round().stream()).toList();
    // A retry that looks at the stream itself may well give up where there is one.
    boolean isGuarded =
        AttemptCode.callsIn(all)
                .anyMatch(call -> STARTS_ANEW.matcher(call.callee().name()).matches())
            || code.round().stream()
                .anyMatch(
                    point ->
                        isKeptStream(point)
                            && usesOf(point)
                                .anyMatch(
                                    use ->
                                        use instanceof Instruction.Assign test
                                            && (test.value() instanceof Expression.Binary
                                                || test.value() instanceof Expression.InstanceOf)));
    return code.points().stream()
        .filter(
            point ->
                !isGuarded
                    && isKeptStream(point)
                    && usesOf(point).anyMatch(use -> isHandedOut(point, use)))
        .findFirst()
        .map(
            point ->
                Fault.STREAM_SPENT.caution(
                    "each attempt is given the same stream, " + point.span().text(),
                    point.span().path(),
                    point.span().line()));
  }

  private boolean isKeptStream(Point point) {
    Instruction step = point.instruction();
    String type =
        Instruction.callIn(step)
            .map(call -> call.callee().resultType())
            .orElseGet(
                () ->
                    step instanceof Instruction.LoadField load
                        ? load.field().field().map(Field::type).orElse("")
                        : !(step instanceof Instruction.Assign assign)
                            ? ""
                            : assign.value() instanceof Expression.Captured variable
                                ? variable.type()
                                : assign.value() instanceof Expression.Copy copy
                                    ? copy.source().type()
                                    : "");
    return type.endsWith("InputStream") && code.givesKept(point);
  }

  private static Stream<Instruction> usesOf(Point value) {
    return value
        .procedure()
        .body()
        .usesOf(((Instruction.Definition) value.instruction()).target())
        .stream()
        .map(Point::instruction);
  }

  /** Code that reads from the stream itself goes on where it left off. */
  private static boolean isHandedOut(Point stream, Instruction use) {
    return use instanceof Instruction.Call call
        && (call.arguments().contains(((Instruction.Definition) stream.instruction()).target())
            || call.callee().name().matches("transferTo|readAllBytes"))
        && call.callee().targets().stream()
            .noneMatch(one -> one.hasBody() && one.kind() == Procedure.Kind.METHOD)
        && !call.callee().name().startsWith("close")
        && !Vocabulary.reports(call)
        && !Vocabulary.returnsItsArgument(call);
  }
}
