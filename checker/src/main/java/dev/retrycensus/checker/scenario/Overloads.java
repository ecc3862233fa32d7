package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.ir.Arithmetic;
import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.machine.Instance;
import dev.retrycensus.checker.machine.Invocation;
import dev.retrycensus.checker.machine.Items;
import dev.retrycensus.checker.machine.Operators;
import dev.retrycensus.checker.machine.Unknown;
import dev.retrycensus.checker.machine.Value;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** What the values of a call settle, where its declared types do not. */
final class Overloads {
  private static final List<String> WIDENING =
      List.of("byte", "short", "int", "long", "float", "double");
  private static final int NO_FIT = 1_000;

  private Overloads() {}

  /** The one that needs the least conversion of the arguments. */
  static Procedure best(List<Procedure> overloads, Invocation call) {
    return overloads.size() == 1
        ? overloads.get(0)
        : overloads.stream().min(Comparator.comparingInt(one -> distance(one, call))).orElseThrow();
  }

  /** The arguments of a function, in the types of its interface. */
  static List<Value> widened(Invocation call, Operators operators) {
    List<Procedure> declared = call.callee().targets();
    String own = call.callee().type().map(Type::name).orElse("");
    String common = own.startsWith("Long") ? "long" : own.startsWith("Double") ? "double" : "";
    return IntStream.range(0, call.arity())
        .mapToObj(
            i ->
                operators.convert(
                    call.argument(i),
                    declared.isEmpty() || i >= declared.get(0).parameters().size()
                        ? common
                        : declared.get(0).parameters().get(i).type(),
                    call.span()))
        .toList();
  }

  static String resultType(Invocation call) {
    String name = call.name();
    return name.endsWith("AsLong")
        ? "long"
        : name.endsWith("AsDouble") ? "double" : call.callee().resultType();
  }

  private static int distance(Procedure overload, Invocation call) {
    List<Declaration.Parameter> parameters = overload.parameters();
    int count = call.arity();
    boolean isPacked =
        parameters.size() == count
            && count > 0
            && (call.argument(count - 1).content() instanceof Items
                || declaredType(call, count - 1).endsWith("[]"));
    int sum =
        (overload.isVarArgs() && !isPacked)
            ? WIDENING.size()
            : parameters.size() == count ? 0 : NO_FIT;
    for (int i = 0; i < Math.min(parameters.size(), count); i++) {
      String wanted = parameters.get(i).type();
      String declared = declaredType(call, i);
      sum +=
          wanted.equals(declared)
              ? 0
              : declared.endsWith("[]")
                  ? WIDENING.size()
                  : distance(wanted, call.argument(i).content());
    }
    return sum;
  }

  /** Of an argument that is a variable or a cast; empty for any other. */
  private static String declaredType(Invocation call, int index) {
    List<Local> arguments = call.call().arguments();
    for (Instruction one :
        arguments.size() == call.arity()
            ? call.frame().block().instructions()
            : List.<Instruction>of()) {
      if (one instanceof Instruction.LoadField load && load.target().equals(arguments.get(index))) {
        return load.field().field().map(Field::type).orElse("");
      }
      if (one instanceof Instruction.Assign assign
          && assign.target().equals(arguments.get(index))) {
        return assign.value() instanceof Expression.Copy copy
            ? copy.source().type()
            : assign.value() instanceof Expression.Convert cast ? cast.type() : "";
      }
    }
    return "";
  }

  private static int distance(String type, Object content) {
    if (content instanceof Number number) {
      int by =
          WIDENING.indexOf(type.toLowerCase(Locale.ROOT).replace("integer", "int"))
              - WIDENING.indexOf(Arithmetic.typeOf(number));
      return Arithmetic.isNumber(type) && by >= 0
          ? by
          : type.equals("Object") ? WIDENING.size() : NO_FIT;
    }
    if (content instanceof Items array && type.endsWith("[]")) {
      return type.equals(array.elementType() + "[]") ? 0 : 2;
    }
    if (content instanceof Unknown) {
      return 0;
    }
    if (content instanceof Instance object) {
      int above = object.type().lineage().indexOf(type);
      return above < 0 ? NO_FIT / 2 : above;
    }
    return content.getClass().getSimpleName().equalsIgnoreCase(type)
        ? 0
        : Arithmetic.isNumber(type) ? NO_FIT : 1;
  }
}
