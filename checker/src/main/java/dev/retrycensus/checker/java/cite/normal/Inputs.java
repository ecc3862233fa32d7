package dev.retrycensus.checker.java.cite.normal;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithAnnotations;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.retrycensus.checker.builtins.JdkMethods;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Callers;
import dev.retrycensus.checker.java.flow.GeneratedCode;
import dev.retrycensus.checker.java.flow.Program;
import dev.retrycensus.checker.java.flow.Repetitions;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Term;
import dev.retrycensus.checker.java.flow.TypeName;
import dev.retrycensus.checker.java.flow.Variable;
import dev.retrycensus.checker.java.flow.Write;
import dev.retrycensus.checker.java.index.Code;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.TypeOutline;
import dev.retrycensus.checker.scenario.ConfiguredValues;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.Digest;
import dev.retrycensus.checker.words.BoundWords;
import dev.retrycensus.checker.words.Names;
import dev.retrycensus.checker.words.Timing;
import dev.retrycensus.checker.words.TypeNames;
import dev.retrycensus.checker.words.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says, with no name of a local or a private member, which values the tree gives to what a graph
 * reads: by callers, constructors, setters, defaults and config files.
 */
final class Inputs {
  private static final int MAX_DEPTH = 9;

  /** Beyond so many variables of one slice, no more are followed. */
  private static final int MOST_VARIABLES = 60;

  private static final int FEW_CALLERS = 4;

  private static final String FROM_OUTSIDE = "from outside";

  private final NormalForm form;
  private final Function<Node, List<ConfiguredValues.Configured>> configured;
  private final Configuration configuration;
  private final Map<Variable, Values> known = new HashMap<>();
  private int depth;

  /**
   * Whether the callers of a method count. For one object of a class, those of the others do not.
   */
  Predicate<Node> isOwnCall = call -> true;

  /**
   * Those of the site, and of the code that repeats it. A class elsewhere, such as a timer, also
   * serves strangers.
   */
  final Set<JavaFile> homeFiles = new HashSet<>();

  /** The alternatives, each as a text. {@code only} is the one value, if there can be no other. */
  record Values(Set<String> texts, @Nullable Shape only) {
    static final Values NONE = new Values(Set.of(), null);

    static Values of(String text) {
      return new Values(Set.of(text), null);
    }

    static Values union(List<Values> all) {
      Set<String> texts =
          all.stream()
              .flatMap(values -> values.texts().stream())
              .collect(Collectors.toCollection(TreeSet::new));
      return new Values(
          texts,
          texts.size() == 1
              ? all.stream()
                  .filter(values -> !values.texts().isEmpty())
                  .findFirst()
                  .orElseThrow()
                  .only()
              : null);
    }

    String digest() {
      return texts.isEmpty() ? "" : Digest.of(texts.toString());
    }
  }

  Inputs(
      NormalForm form,
      Configuration configuration,
      Function<Node, List<ConfiguredValues.Configured>> configured) {
    this.form = form;
    this.configured = configured;
    this.configuration = configuration;
  }

  Values of(Slot slot) {
    if (slot.lookup != null) {
      return configured(slot.lookup);
    }
    Variable variable = slot.variable;
    if (variable == null
        || slot.kind == Slot.Kind.LOCAL
        || !isSetting(variable)
        || isPresentTime(variable)) {
      return Values.NONE;
    }
    Values values = known.get(variable);
    if (values == null) {
      if (depth >= MAX_DEPTH || known.size() >= MOST_VARIABLES) {
        return Values.of("further");
      }
      // A variable that is given its own value gains nothing by that.
      known.put(variable, Values.NONE);
      depth++;
      values = find(variable);
      depth--;
      known.put(variable, values);
    }
    return values;
  }

  /** With those of its keys, for a text such as {@code ${retry.max:3}}. */
  Values ofPlaceholders(String text, Node near) {
    List<Configuration.Entry> entries = new ArrayList<>();
    configuration.resolve(text, Member.of(near).file().path(), "", entries);
    entries.forEach(
        entry -> form.places().add(entry.path(), entry.line(), entry.key() + entry.value()));
    return Values.union(
        entries.stream()
            .map(entry -> Values.of(Configuration.normalValue(entry.value())))
            .toList());
  }

  private Values find(Variable variable) {
    Node declaration = variable.declaration().orElseThrow();
    List<Values> all = new ArrayList<>();
    variable.initializer().map(form::valuesOf).ifPresent(all::add);
    if (variable.kind() != Variable.Kind.LOCAL) {
      all.add(injected(declaration));
    }
    if (variable.kind() == Variable.Kind.PARAMETER) {
      all.add(passed((Parameter) declaration, variable));
    }
    variable.writes().forEach(write -> all.add(written(write, variable)));
    if (variable.kind() == Variable.Kind.FIELD) {
      all.add(generated(variable));
      all.add(comparisons(variable));
    }
    if (variable.initializer().isPresent()) {
      form.places().add(declaration);
    }
    Values values = Values.union(all);
    // Before its first store, a field is zero.
    boolean isSettled =
        variable.writes().isEmpty()
            || (variable.kind() == Variable.Kind.FIELD
                && variable.writes().stream().allMatch(write -> isInConstructor(write.code())));
    return isSettled ? values : new Values(values.texts(), null);
  }

  private Values injected(Node declaration) {
    Node owner =
        declaration instanceof Parameter ? declaration : declaration.getParentNode().orElseThrow();
    List<AnnotationExpr> annotations =
        ((NodeWithAnnotations<?>) owner)
            .getAnnotations().stream()
                .filter(
                    one ->
                        Syntax.says(one, word -> word.startsWith("\""))
                            || Set.of("Value", "DefaultValue").contains(one.getNameAsString()))
                .filter(
                    one ->
                        !BoundWords.onlyDocuments(one.getNameAsString())
                            && !one.getNameAsString().matches("Json.*|Schema|Api.*|Column"))
                .toList();
    if (annotations.isEmpty()
        && !Member.of(declaration)
            .file()
            .tokens()
            .vocabulary()
            .contains("ConfigurationProperties")) {
      return Values.NONE;
    }
    annotations.forEach(form.places()::add);
    Values found = configured(declaration);
    // A deployment may give it another value, so it is no constant.
    return Values.union(
        List.of(
            found,
            Values.of(
                (found.texts().isEmpty()
                        ? annotations.stream().map(Code::tokens).toList().toString()
                        : "")
                    + FROM_OUTSIDE)));
  }

  private Values configured(Node code) {
    List<Values> all = new ArrayList<>();
    for (ConfiguredValues.Configured one : configured.apply(code)) {
      form.placeOf(one);
      all.add(Values.of(Shape.constant(one.value()).label));
    }
    return Values.union(all);
  }

  private Values passed(Parameter parameter, Variable variable) {
    if (!(Syntax.parent(parameter) instanceof CallableDeclaration<?> callee)) {
      return Values.of(FROM_OUTSIDE);
    }
    Callers callers = variable.callers();
    List<Values> all = new ArrayList<>();
    boolean isWide = callers.calls().size() > FEW_CALLERS;
    boolean allCount =
        !isWide
            || (homeFiles.contains(variable.home().file()) && depth <= 2)
            || limitsRetries(variable.name());
    depth += isWide ? 2 : 0;
    for (Callers.Call call : callers.calls()) {
      if ((allCount || homeFiles.contains(Member.of(call.node()).file()))
          && (!call.byNameAlone()
              || Code.isSame(Member.of(call.node()).file(), variable.home().file()))
          && isOwnCall.test(call.node())) {
        all.add(call.argumentFor(parameter).map(form::valuesOf).orElse(Values.of(FROM_OUTSIDE)));
      }
    }
    depth -= isWide ? 2 : 0;
    if (all.isEmpty() || (allCount && !callers.complete())) {
      long place =
          callee.getParameters().stream()
              .takeWhile(other -> !Code.isSame(other, parameter))
              .filter(other -> other.getType().equals(parameter.getType()))
              .count();
      all.add(Values.of(FROM_OUTSIDE + " " + place));
    }
    return Values.union(all);
  }

  /**
   * A store that the graphs do not show. For a count, it matters when and from where it is made.
   */
  private Values written(Write write, Variable variable) {
    Expression value = write.value();
    boolean takesArgument =
        value != null
            && Syntax.mentionsVariable(value, other -> other.kind() == Variable.Kind.PARAMETER);
    boolean isSetter =
        value != null
            && takesArgument
            && write.kind() == Write.Kind.SET
            && variable.outlivesCall()
            && Program.variable(value).isPresent();
    if (form.isLowered(write.code()) && !isSetter) {
      return Values.NONE;
    }
    if (write.kind() == Write.Kind.SET
        && value != null
        && (takesArgument
            || isInConstructor(write.code())
            || !variable.outlivesCall()
            || !TypeNames.isAmount(variable.typeName()))
        && Branches.enclosing(write.code(), IfStmt.class::isInstance).isEmpty()) {
      form.places().add(write.code());
      return form.valuesOf(value);
    }
    if (!homeFiles.contains(variable.home().file())
        && !limitsRetries(variable.name())
        && variable.outlivesCall()) {
      return Values.of("state");
    }
    return Values.of(
        form.textAround(write.code())
            + ((variable.outlivesCall() && !isInConstructor(write.code()))
                ? entries(Repetitions.memberOf(write.code()), 2)
                : ""));
  }

  /** The names by which code outside the class comes to the member. */
  private static Set<String> entries(Node member, int hops) {
    if (!(member instanceof CallableDeclaration<?> method)) {
      return Set.of();
    }
    Set<String> names =
        new TreeSet<>(method.isPrivate() ? List.of() : List.of(method.getNameAsString()));
    if (hops > 0 && (method.isPrivate() || BoundWords.resets(method.getNameAsString()))) {
      Program.callers(method).calls().stream()
          .filter(call -> !call.byNameAlone())
          .forEach(call -> names.addAll(entries(Repetitions.memberOf(call.node()), hops - 1)));
    }
    return names;
  }

  /** Where other code holds a count against a limit. */
  private Values comparisons(Variable field) {
    if (field.writes().stream().noneMatch(write -> write.kind() != Write.Kind.SET)
        || !(Names.counts(field.name()) || Names.countsAttempts(field.name()))
        || !TypeNames.isAmount(field.typeName())) {
      return Values.NONE;
    }
    List<Values> all = new ArrayList<>();
    List<Expression> reads = new ArrayList<>(field.mentions());
    reads.addAll(GeneratedCode.calls(field, "get", 0));
    for (Expression mention : field.mentions()) {
      if (Syntax.parent(mention) instanceof ReturnStmt
          && Repetitions.memberOf(mention) instanceof MethodDeclaration getter) {
        Program.callers(getter).calls().stream()
            .filter(call -> !call.byNameAlone() && call.node() instanceof MethodCallExpr)
            .forEach(call -> reads.add((Expression) call.node()));
      }
    }
    for (Expression read : reads) {
      Branches.enclosing(
              read,
              outer ->
                  outer instanceof Statement
                      || (outer instanceof BinaryExpr test && Term.isOrder(test)))
          .filter(test -> test instanceof BinaryExpr && !form.isLowered(test))
          .ifPresent(test -> all.add(Values.of(form.textAround(test))));
    }
    return Values.union(all);
  }

  private Values generated(Variable field) {
    List<Expression> given = new ArrayList<>();
    Stream.concat(
            GeneratedCode.calls(field, "set", 1).stream(),
            GeneratedCode.builderCalls(field).stream())
        .forEach(call -> given.add(call.getArgument(0)));
    boolean isComponent =
        field.declaration().orElseThrow() instanceof Parameter
            || (field.isFinalField() && field.initializer().isEmpty() && field.writes().isEmpty());
    if (isComponent) {
      TypeName.declaring(field.home()).header().stream()
          .flatMap(header -> GeneratedCode.constructions(header).stream())
          .forEach(made -> GeneratedCode.argumentFor(field, made).ifPresent(given::add));
    }
    List<Values> all =
        new ArrayList<>(given.stream().filter(isOwnCall).map(form::valuesOf).toList());
    if (!field.isFinalField() && field.home().file().refersTo("lombok")) {
      all.add(Values.of(FROM_OUTSIDE));
    }
    return Values.union(all);
  }

  /**
   * A flag that stops the work is state. A text or an object counts only by a name that speaks of
   * retries.
   */
  private static boolean isSetting(Variable variable) {
    String type = variable.typeName();
    if (TypeNames.isAmount(type) || type.endsWith("Unit")) {
      return !BoundWords.isStatus(variable.name())
          && (!variable.outlivesCall()
              || Pacing.bearsOnRetry(variable.name())
              || variable.isFinalField()
              || variable.writes().stream().allMatch(write -> isInConstructor(write.code())));
    }
    if (TypeNames.isBoolean(type.replace("Atomic", ""))) {
      return BoundWords.isSetting(variable.name()) || Words.of(variable.name()).has("enabled");
    }
    boolean isEnum =
        variable
            .type()
            .flatMap(TypeName::header)
            .filter(header -> header.type().kind() == TypeOutline.Kind.ENUM)
            .isPresent();
    return (isEnum
            && (variable.isFinalField() || Names.speaksOfRetry(type) || !variable.outlivesCall()))
        || JdkMethods.isParser(type)
        || (BoundWords.isSetting(variable.name())
            && variable.type().flatMap(TypeName::header).isEmpty());
  }

  private static boolean isInConstructor(Node code) {
    Member.Kind kind = Member.of(code).kind();
    return kind == Member.Kind.CONSTRUCTOR || kind == Member.Kind.INITIALIZER;
  }

  /** {@code long nowMs}: every caller passes a reading of the clock. */
  private static boolean isPresentTime(Variable variable) {
    return Names.isClock(variable.name()) || variable.name().startsWith("currentTime");
  }

  private static boolean limitsRetries(String name) {
    return Names.speaksOfRetry(name)
        || Names.timing(name) == Timing.DELAY
        || Names.isFactor(name)
        || Names.isRandom(name);
  }
}
