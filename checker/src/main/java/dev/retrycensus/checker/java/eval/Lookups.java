package dev.retrycensus.checker.java.eval;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.expr.SingleMemberAnnotationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithAnnotations;
import dev.retrycensus.checker.java.flow.Arithmetic;
import dev.retrycensus.checker.java.flow.Calls;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Units;
import dev.retrycensus.checker.words.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Settings that code gets by a key: from a map or a config object, by {@code @Value}, or bound by
 * Spring.
 */
final class Lookups {
  private final Run run;

  Lookups(Run run) {
    this.run = run;
  }

  /** For {@code config.getInt(KEY, 5)} and {@code config.getInt(KEY)}; empty for any other call. */
  Optional<Value> call(MethodCallExpr call, Frame frame) {
    List<Expression> arguments = call.getArguments();
    for (int i = 0;
        i < Math.min(2, arguments.size()) && BoundWords.looksUpSetting(call.getNameAsString());
        i++) {
      if (Program.constant(arguments.get(i)).orElse(null) instanceof String key) {
        Expression given =
            arguments.stream()
                .skip(i + 1L)
                .filter(one -> !one.isClassExpr())
                .findFirst()
                .orElse(null);
        Expression fallback = given != null ? given : definedDefault(arguments.get(i));
        Value byDefault =
            fallback == null
                ? Value.UNKNOWN
                : run.expressions
                    .evaluate(
                        fallback, given != null ? frame : Frame.around(fallback, frame.depth + 1))
                    .byDefault(fallback);
        Object content = byDefault.content();
        String type =
            content instanceof Number || content instanceof Boolean || content instanceof Duration
                ? content.getClass().getSimpleName()
                : typeNamedBy(call);
        return fromFile(key, type, call)
            .or(() -> Optional.of(byDefault).filter(Value::isKnown))
            .or(
                () ->
                    Optional.of(Value.NULL)
                        .filter(
                            absent -> fallback == null && Calls.ownerName(call).equals("System")))
            .or(
                () ->
                    Optional.of(type)
                        .filter(TypeNames::isNumber)
                        .map(number -> run.sources.unknownSetting(key, number)))
            .map(value -> value.in(Units.inName(key)));
      }
    }
    return Optional.empty();
  }

  /** What a framework gives to a field or a parameter. */
  Optional<Value> injected(Node declaration, Variable variable) {
    NodeWithAnnotations<?> annotated =
        (NodeWithAnnotations<?>)
            (declaration instanceof Parameter
                ? declaration
                : declaration.getParentNode().orElseThrow());
    String type = variable.typeName();
    Optional<Value> byDefault = Optional.empty();
    for (AnnotationExpr annotation : annotated.getAnnotations()) {
      switch (annotation.getName().getIdentifier()) {
        case "Value" -> {
          return Optional.of(
              attribute(annotation, "value")
                  .map(text -> placeholder(text, type, annotation))
                  .orElse(Value.UNKNOWN));
        }
        case "ConfigProperty" -> {
          return Optional.of(
              attribute(annotation, "name")
                  .flatMap(key -> fromFile(key, type, annotation))
                  .or(
                      () ->
                          attribute(annotation, "defaultValue")
                              .map(text -> parse(text, type).byDefault(annotation)))
                  .orElse(Value.UNKNOWN));
        }
        case "DefaultValue" ->
            byDefault =
                attribute(annotation, "value").map(text -> parse(text, type).byDefault(annotation));
        default -> {}
      }
    }
    boolean isBound =
        TypeNames.holdsSetting(type)
            && (variable.outlivesCall() || variable.home().kind() == Member.Kind.CONSTRUCTOR);
    Optional<Value> bound =
        isBound
            ? prefixOf(variable.home())
                .flatMap(prefix -> fromFile(prefix + "." + variable.name(), type, declaration))
            : Optional.empty();
    return bound.isPresent() ? bound : byDefault;
  }

  /** {@code ${key:default}}, or a plain value. */
  private Value placeholder(String text, String type, Node at) {
    if (!text.startsWith("${") || !text.endsWith("}")) {
      return parse(text, type).at(Value.Origin.at(at, ""));
    }
    String[] parts = text.substring(2, text.length() - 1).split(":", 2);
    return fromFile(parts[0], type, at)
        .orElseGet(
            () -> parts.length < 2 ? Value.UNKNOWN : placeholder(parts[1], type, at).byDefault(at));
  }

  private Optional<Value> fromFile(String key, String type, Node near) {
    Value assumed = run.sources.assumed(new NameExpr(key), type);
    if (assumed != null) {
      return Optional.of(assumed);
    }
    List<Configuration.Entry> entries =
        run.subject.surroundings().configuration().lookup(key, Member.of(near).file().path());
    List<Optional<Configuration.Entry>> options = new ArrayList<>();
    if (entries.stream().noneMatch(entry -> entry.profile().isEmpty())) {
      options.add(Optional.empty());
    }
    entries.forEach(entry -> options.add(Optional.of(entry)));
    return run.choices
        .context(
            near,
            options,
            one ->
                one.map(Configuration.Entry::profile)
                    .filter(profile -> !profile.isEmpty())
                    .map(profile -> "in profile " + profile)
                    .orElse("with no profile"))
        .map(
            entry ->
                parse(entry.value(), type)
                    .at(new Value.Origin("as " + entry.key(), entry.path(), entry.line(), null)));
  }

  /**
   * The prefix under which Spring binds the member's class; a nested class adds its field's name.
   */
  private static Optional<String> prefixOf(Member member) {
    if (!member.file().tokens().vocabulary().contains("ConfigurationProperties")) {
      return Optional.empty();
    }
    TypeOutline outer = member.type().outer();
    Optional<String> own =
        TypeName.declaring(member)
            .header()
            .flatMap(Member::syntax)
            .flatMap(header -> header.getAnnotationByName("ConfigurationProperties"))
            .flatMap(
                annotation ->
                    attribute(annotation, "prefix").or(() -> attribute(annotation, "value")));
    if (own.isPresent() || outer == null) {
      return own;
    }
    return member.file().mentioning(member.type().name()).stream()
        .filter(holder -> Code.isSame(holder.type(), outer))
        .flatMap(holder -> holder.findAll(Node.class).stream())
        .filter(node -> node instanceof VariableDeclarator || node instanceof Parameter)
        .map(Variable::declaredBy)
        .filter(
            field ->
                field.kind() == Variable.Kind.FIELD
                    && field.typeName().equals(member.type().name()))
        .findFirst()
        .flatMap(field -> prefixOf(field.home()).map(prefix -> prefix + "." + field.name()));
  }

  /** The default that the key is declared with. */
  private static @Nullable Expression definedDefault(Expression key) {
    Variable constant = Program.variable(key).orElse(null);
    if (constant == null || constant.kind() != Variable.Kind.FIELD) {
      return null;
    }
    return Stream.of(Member.of(key).file(), constant.home().file())
        .flatMap(
            file ->
                file
                    .mentioning(
                        constant.name(),
                        at ->
                            file.tokens().is(at + 1, ",")
                                || (file.tokens().is(at + 1, ")") && file.tokens().is(at + 2, ".")))
                    .stream())
        .flatMap(member -> member.findAll(MethodCallExpr.class).stream())
        .filter(
            call ->
                call.getArguments()
                    .getFirst()
                    .flatMap(Program::variable)
                    .filter(constant::equals)
                    .isPresent())
        .flatMap(call -> defaultIn(call).stream())
        .findFirst()
        .orElse(null);
  }

  /** {@code define(KEY, Type.INT, 5, ...)}, or a later step of {@code key(KEY).defaultValue(5)}. */
  private static Optional<Expression> defaultIn(MethodCallExpr call) {
    if (call.getNameAsString().startsWith("define") && call.getArguments().size() > 3) {
      return Optional.of(call.getArgument(2));
    }
    if (!(Syntax.parent(call) instanceof MethodCallExpr next)
        || Syntax.argumentIndex(next, call) >= 0) {
      return Optional.empty();
    }
    return Words.of(next.getNameAsString()).has("default") && next.getArguments().size() == 1
        ? Optional.of(next.getArgument(0))
        : defaultIn(next);
  }

  /** {@code getLong} gives a long, and {@code getProperty(KEY, Long.class)} does too. */
  private static String typeNamedBy(MethodCallExpr call) {
    String word =
        Words.of(call.getNameAsString())
            .last()
            .replace("integer", "int")
            .replace("duration", "Duration");
    return call.getArguments().stream()
        .filter(Expression::isClassExpr)
        .map(type -> type.asClassExpr().getTypeAsString())
        .findFirst()
        .orElse(TypeNames.holdsSetting(word) ? word : "String");
  }

  private static Value parse(String text, String type) {
    if (text.contains("${") || text.contains("#{")) {
      return Value.UNKNOWN;
    }
    if (type.equals("Duration")) {
      return Configuration.duration(text, TimeUnit.MILLISECONDS)
          .map(Value::of)
          .orElse(Value.UNKNOWN);
    }
    if (!TypeNames.isNumber(type)) {
      return Value.of(
          TypeNames.isBoolean(type)
              ? (Object) Boolean.valueOf(text)
              : type.equals("String")
                  ? text
                  : new Value.Named(text.toUpperCase(Locale.ROOT).replace('-', '_')));
    }
    try {
      return Value.of(
          Arithmetic.convert(
              text.contains(".")
                  ? (Number) Double.valueOf(text)
                  : (Number) Long.valueOf(text.strip()),
              type,
              lost -> {}));
    } catch (NumberFormatException e) {
      return Value.UNKNOWN;
    }
  }

  private static Optional<String> attribute(AnnotationExpr annotation, String name) {
    Optional<Expression> value =
        annotation instanceof NormalAnnotationExpr named
            ? named.getPairs().stream()
                .filter(pair -> pair.getNameAsString().equals(name))
                .map(MemberValuePair::getValue)
                .findFirst()
            : annotation
                .toSingleMemberAnnotationExpr()
                .filter(any -> name.equals("value"))
                .map(SingleMemberAnnotationExpr::getMemberValue);
    return value.flatMap(Program::constant).map(String::valueOf);
  }
}
