package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ForEachStmt;
import dev.retrycensus.checker.facts.ModelAdvice;
import dev.retrycensus.checker.java.eval.Value.Trait;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.CommonMath;
import dev.retrycensus.checker.java.flow.CommonTimes;
import dev.retrycensus.checker.java.flow.Nothing;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Slice;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.words.HeaderAccessor;
import dev.retrycensus.checker.words.HeaderWords;
import dev.retrycensus.checker.words.PassThroughCalls;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.model.HttpDate;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers the calls by which code asks a reply for a header. The reply has the probe and a Date,
 * and no other advice.
 */
final class HeaderReads {
  private final Run run;
  private final Reply reply;

  HeaderReads(Run run, Reply reply) {
    this.run = run;
    this.reply = reply;
  }

  /** Empty unless the call asks for such a header. */
  Optional<Value> call(MethodCallExpr call, Frame frame) {
    String header = reply.probing.header();
    if (Calls.readsWithModel(call)) {
      reply.read();
      reply.parsed = true;
      return Optional.of(Value.of(ModelAdvice.read(header, Waits.START)).with(Trait.SITE));
    }
    HeaderAccessor accessor = accessorOf(call).orElse(null);
    if (accessor == null) {
      return Optional.empty();
    }
    if (Code.isSame(call, run.subject.slice().site()) && call.getArguments().isEmpty()) {
      reply.read();
      return Optional.of(answer(accessor, header, () -> Value.NULL, call).with(Trait.SITE));
    }
    for (int i = 0; i < call.getArguments().size(); i++) {
      String name = nameIn(call.getArgument(i), frame);
      boolean isProbed = name.equalsIgnoreCase(reply.probing.name());
      if (name.equalsIgnoreCase("date")) {
        return Optional.of(accessor)
            .filter(any -> any == HeaderAccessor.VALUE || any == HeaderAccessor.OPTIONAL)
            .map(any -> Value.of(HttpDate.format(Waits.START)))
            .map(
                date ->
                    accessor == HeaderAccessor.VALUE
                        ? date
                        : Value.of(new Value.Holder("Optional", List.of(new Cell(date)))));
      }
      if (isProbed || (name.contains("-") && HeaderWords.namesAdvice(name))) {
        Optional<Expression> fallback = call.getArguments().stream().skip(i + 1L).findFirst();
        if (isProbed) {
          reply.read();
        }
        Value answer =
            answer(
                accessor,
                isProbed ? header : null,
                () ->
                    fallback.map(code -> run.expressions.evaluate(code, frame)).orElse(Value.NULL),
                call);
        return Optional.of(isProbed ? answer.with(Trait.SITE) : answer);
      }
    }
    return Optional.empty();
  }

  /**
   * No classpath says whether an accessor gives a text, a list or an Optional, but the call on its
   * result does.
   *
   * @throws Jump.Thrown where that is a call on null
   */
  static Value shapedFor(String method, Value header, Node at) {
    boolean isMissing = header.content() == Nothing.NULL;
    if (!header.has(Trait.SITE) || !(isMissing || header.content() instanceof String)) {
      return header;
    }
    Value.Origin origin = header.origin();
    boolean mayBeEmptyList =
        origin != null
            && origin.code() != null
            && Calls.calledName(origin.code()).equals("header")
            && !Member.of(origin.code()).file().refersTo("okhttp3");
    List<Cell> items = isMissing ? List.of() : List.of(new Cell(header));
    if (PassThroughCalls.isOfOptional(method)) {
      return header.holding(new Value.Holder("Optional", items));
    }
    if (isMissing && !mayBeEmptyList) {
      throw Jump.Thrown.by(new NullPointerException(), at);
    }
    return isMissing || PassThroughCalls.isOfList(method)
        ? header.holding(new Value.Holder("List", items))
        : header;
  }

  /**
   * What a loop goes through. One that looks for the header's name goes through a reply's headers.
   */
  static Value itemsOf(ForEachStmt loop, Value items, Reply reply, Node site) {
    if (items.isKnown() || !Syntax.contains(loop.getBody(), site) || !Slice.comparesName(site)) {
      return shapedFor("iterator", items, loop);
    }
    reply.read();
    return holder("List", Optional.ofNullable(reply.probing.header()).map(Value::of));
  }

  /** A helper of the tree is run instead, unless it is a part of the reply. */
  private static Optional<HeaderAccessor> accessorOf(MethodCallExpr call) {
    String name = call.getNameAsString();
    boolean onObject =
        call.getScope()
            .filter(scope -> !scope.isThisExpr() && !Syntax.isTypeName(scope))
            .isPresent();
    List<CallableDeclaration<?>> callees = Program.callees(call);
    boolean isOutOfSight = callees.stream().allMatch(callee -> Branches.body(callee).isEmpty());
    Optional<HeaderAccessor> known = HeaderAccessor.of(name);
    if (!isOutOfSight) {
      return known.filter(
          any ->
              onObject
                  && callees.stream()
                      .noneMatch(
                          callee ->
                              TypeNames.isAmount(callee.asMethodDeclaration().getTypeAsString())));
    }
    return known.or(
        () -> Optional.of(HeaderAccessor.VALUE).filter(any -> HeaderWords.looksUpHeader(name)));
  }

  /** Empty if the argument is no text that is known. */
  private String nameIn(Expression argument, Frame frame) {
    Expression name = Syntax.bare(argument);
    while (name instanceof MethodCallExpr call
        && call.getScope().isPresent()
        && HeaderWords.convertsName(call.getNameAsString())) {
      name = call.getScope().get();
    }
    if (!name.isStringLiteralExpr() && Program.variable(name).isEmpty()) {
      return "";
    }
    Object value = run.expressions.evaluate(name, frame).content();
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof Value.Named named && named.name().equals(reply.probing.name())) {
      return named.name();
    }
    return HeaderWords.isLibraryConstant(Syntax.nameOf(name))
        ? Syntax.nameOf(name).replace('_', '-').replaceFirst("^.*(RETRY-AFTER(-MS)?).*$", "$1")
        : "";
  }

  private Value answer(
      HeaderAccessor accessor,
      @Nullable String header,
      Supplier<Value> otherwise,
      MethodCallExpr call) {
    Optional<String> text = Optional.ofNullable(header);
    Optional<Instant> date = text.flatMap(value -> HttpDate.parse(value, Waits.START));
    Value.Origin origin = Value.Origin.at(call, "");
    return switch (accessor) {
      case VALUE -> text.map(Value::of).orElseGet(otherwise).at(origin);
      case OPTIONAL -> holder("Optional", text.map(Value::of));
      case LIST -> holder("List", text.map(Value::of));
      case PRESENCE -> Value.of(text.isPresent());
      case OPTIONAL_NUMBER ->
          holder(
              "Optional",
              text.map(
                  value ->
                      parsed(Optional.ofNullable(CommonMath.tryParse(value)))
                          .orElseThrow(
                              () -> Jump.Thrown.by(new NumberFormatException(value), call))));
      case NUMBER -> parsed(text.map(CommonMath::tryParse)).orElseGet(otherwise);
      case DATE -> parsed(date.map(point -> CommonTimes.asType(point, "Date"))).orElse(Value.NULL);
      case INSTANT -> parsed(date).orElse(Value.NULL);
      case EPOCH_MILLIS -> parsed(date.map(Instant::toEpochMilli)).orElseGet(otherwise);
      case STRICT_EPOCH_MILLIS ->
          text.isEmpty()
              ? Value.of(-1L)
              : parsed(date.map(Instant::toEpochMilli))
                  .orElseThrow(
                      () ->
                          Jump.Thrown.by(
                              new IllegalArgumentException(header + " is no date"), call));
    };
  }

  private Optional<Value> parsed(Optional<?> result) {
    reply.parsed |= result.isPresent();
    return result.map(Value::of);
  }

  private static Value holder(String type, Optional<Value> item) {
    return Value.of(
        new Value.Holder(
            type, item.stream().map(value -> new Cell(value.with(Trait.SITE))).toList()));
  }
}
