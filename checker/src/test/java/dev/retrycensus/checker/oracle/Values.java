package dev.retrycensus.checker.oracle;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;

/** The routes by which a number or an object gets from the callers to the code of a host. */
final class Values {
  private enum Route {
    LITERAL,
    CONSTANT,
    GETTER,
    STATIC_BLOCK,
    INSTANCE_BLOCK,
    THIS_CALL,
    CONSTRUCTOR,
    ARGUMENT,
    SETTER,
    FLUENT_SETTER,
    VARARGS,
    BUILDER,
    RECORD,
    ENUM,
    STATIC_FIELD,
    OPTIONAL,
    MAP,
    OVERRIDE,
    SUPPLIER
  }

  /** A number to be supplied. Each use of {@link #literal} draws another value. */
  private record Setting(String type, String name, IntSupplier draw) {
    String literal() {
      return draw.getAsInt() + (type.equals("long") ? "L" : "");
    }

    /** Fills {@code $type}, {@code $name} and their like. Each {@code $value} is a new draw. */
    String fill(String template) {
      return JavaText.fill(
          template,
          hole ->
              switch (hole) {
                case "type" -> type;
                case "Type" -> JavaText.capitalized(type);
                case "Box" -> type.equals("long") ? "Long" : "Integer";
                case "name" -> name;
                case "Name" -> JavaText.capitalized(name);
                case "NAME" -> JavaText.constant(name);
                case "value" -> literal();
                default -> throw new IllegalArgumentException(hole);
              });
    }
  }

  private static final String FIELD = "private $type $name = $value;";

  private final Draft draft;
  private final Choices choices;
  private final Host host;
  private final Optional<List<Parameter>> signature;

  /** {@code signature} is that of the sender's method, if the code can see its parameters. */
  Values(Draft draft, Host host, Optional<List<Parameter>> signature) {
    this.draft = draft;
    this.choices = draft.choices();
    this.host = host;
    this.signature = signature;
  }

  Host host() {
    return host;
  }

  /** Returns the name under which the host's code sees what the callers pass. */
  String given(Parameter parameter) {
    return (choices.isPlain() || !choices.oneIn(3)) ? argument(parameter) : host.inject(parameter);
  }

  /** An expression for a number, which may be drawn anew for each caller. */
  String number(String type, String name, IntSupplier draw) {
    Setting setting = new Setting(type, name, draw);
    return switch (choices.pick(Route.CONSTANT, Route.CONSTRUCTOR, Route.GETTER)) {
      case LITERAL -> setting.literal();
      case CONSTANT -> member(setting, "private static final $type $NAME = $value;", "$NAME");
      case GETTER -> getter(setting);
      case STATIC_BLOCK -> {
        draft.add(
            "Defaults", setting.fill("static final $type $NAME;\n\nstatic {\n$NAME = $value;\n}"));
        yield setting.fill("Defaults.$NAME");
      }
      case INSTANCE_BLOCK -> member(setting, FIELD + "\n\n{\n$name = $value;\n}", "$name");
      case THIS_CALL -> host.injectDefault(type, name, setting.literal());
      case CONSTRUCTOR -> host.inject(parameter(setting, "$type", "$value"));
      case ARGUMENT -> argument(parameter(setting, "$type", "$value"));
      case SETTER ->
          setter(
              setting, "void set$Name($type $name) {\nthis.$name = $name;\n}", "set$Name($value)");
      case FLUENT_SETTER ->
          setter(
              setting,
              host.name() + " $name($type amount) {\n$name = amount;\nreturn this;\n}",
              "$name($value)");
      case VARARGS ->
          setter(
              setting,
              "void offer$Name($type... amounts) {\nfor ($type amount : amounts) {\n"
                  + "$name = Math.max($name, amount);\n}\n}",
              choices.oneOf("offer$Name($value)", "offer$Name($value, $value)"));
      case BUILDER -> builder(setting);
      case RECORD -> {
        String record = setting.fill("$Name") + "Spec";
        draft.declare(record, setting.fill("record " + record + "(String label, $type amount)"));
        yield given(parameter(setting, record, "new " + record + "(\"a\", $value)")) + ".amount()";
      }
      case ENUM -> enumField(setting);
      case STATIC_FIELD -> staticField(setting);
      case OPTIONAL ->
          given(
                  parameter(
                      setting,
                      "Optional<$Box>",
                      "Optional.of($value)",
                      "Optional.ofNullable($value)",
                      "Optional.empty()"))
              + setting.fill(".orElse($value)");
      case MAP ->
          given(parameter(setting, "Map<String, $Box>", "Map.of(\"$name\", $value)", "Map.of()"))
              + setting.fill(".getOrDefault(\"$name\", $value)");
      case OVERRIDE -> {
        host.overridable(type + " " + name + "()", caller -> setting.literal());
        yield name + "()";
      }
      case SUPPLIER -> supplier(setting);
    };
  }

  private String argument(Parameter parameter) {
    if (signature.isEmpty()) {
      return host.inject(parameter);
    }
    signature.get().add(parameter);
    return parameter.name();
  }

  /** Each caller passes one of the {@code arguments}. */
  private Parameter parameter(Setting setting, String type, String... arguments) {
    return Parameter.drawn(
        setting.fill(type),
        setting.name(),
        draft,
        caller -> setting.fill(choices.oneOf(arguments)));
  }

  private String member(Setting setting, String declaration, String use) {
    host.add(setting.fill(declaration));
    return setting.fill(use);
  }

  private String getter(Setting setting) {
    draft.add("Settings", setting.fill(FIELD + "\n\n$type get$Name() {\nreturn $name;\n}"));
    host.add("private final Settings settings = new Settings();");
    return setting.fill("settings.get$Name()");
  }

  /** The first caller raises or lowers the default, perhaps twice. The others may leave it. */
  private String setter(Setting setting, String method, String call) {
    for (String caller : draft.callers()) {
      int calls = choices.between(caller.equals(draft.callers().get(0)) ? 1 : 0, 2);
      for (int i = 0; i < calls; i++) {
        host.callSetter(caller, setting.fill(call));
      }
    }
    return member(setting, FIELD + "\n\n" + method, "$name");
  }

  private String builder(Setting setting) {
    String options = setting.fill("$Name") + "Options";
    draft.add(
        options,
        setting.fill(
            """
            final $type $name;

            private %1$s(Builder builder) {
              this.$name = builder.$name;
            }

            static Builder builder() {
              return new Builder();
            }

            static class Builder {
              private $type $name = $value;

              Builder $name($type amount) {
                $name = amount;
                return this;
              }

              %1$s build() {
                return new %1$s(this);
              }
            }
            """
                .formatted(options)));
    Parameter built =
        Parameter.drawn(
            options,
            setting.name(),
            draft,
            caller -> {
              boolean keepsDefault = !caller.equals(draft.callers().get(0)) && choices.oneIn(2);
              String call = keepsDefault ? "" : setting.fill(".$name($value)");
              return options + ".builder()" + call + ".build()";
            });
    return given(built) + "." + setting.name();
  }

  /** One constant is used by no caller. */
  private String enumField(Setting setting) {
    String level = setting.fill("$Name") + "Level";
    StringBuilder constants = new StringBuilder();
    for (String caller : draft.callers()) {
      String constant = caller.toUpperCase(Locale.ROOT) + setting.fill("($value),");
      constants.append(Program.markLines(constant, List.of(caller))).append('\n');
    }
    draft.declare(level, "enum " + level);
    draft.add(
        level,
        constants + Program.markLines(setting.fill("SPARE($value);"), List.of()),
        setting.fill("final $type amount;"),
        setting.fill(level + "($type amount) {\nthis.amount = amount;\n}"));
    UnaryOperator<String> constant = caller -> level + "." + caller.toUpperCase(Locale.ROOT);
    return given(new Parameter(level, setting.name(), constant)) + ".amount";
  }

  /** Every caller sets it, so the figures do not depend on which of them ran before. */
  private String staticField(Setting setting) {
    draft.add("Tuning", setting.fill("static $type $name = $value;"));
    for (String caller : draft.callers()) {
      draft.preparation(caller).add(setting.fill("Tuning.$name = $value;"));
    }
    return setting.fill("Tuning.$name");
  }

  private String supplier(Setting setting) {
    Parameter supplier =
        Parameter.drawn(
            setting.fill("$Type") + "Supplier",
            setting.name(),
            draft,
            caller -> {
              if (choices.oneIn(2)) {
                return setting.fill("() -> $value");
              }
              draft.add(caller, setting.fill("static $type own$Name() {\nreturn $value;\n}"));
              return caller + setting.fill("::own$Name");
            });
    return given(supplier) + setting.fill(".getAs$Type()");
  }
}
