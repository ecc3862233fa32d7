package dev.retrycensus.checker.ir;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A body as text, for tests and for people who look into the analysis. */
final class Printer {
  private Printer() {}

  static String of(Body body) {
    StringBuilder text = new StringBuilder();
    for (Block block : body.blocks()) {
      text.append(block).append(':');
      for (Block.Handler handler : block.handlers()) {
        text.append(handler.isFinally() ? " finally " : " catch ").append(handler.block());
      }
      text.append('\n');
      block.instructions().forEach(one -> text.append("  ").append(of(one)).append('\n'));
    }
    return text.toString();
  }

  private static String of(Instruction instruction) {
    if (instruction instanceof Instruction.Assign assign) {
      return assign.target() + " = " + of(assign.value());
    } else if (instruction instanceof Instruction.LoadField load) {
      return load.target() + " = " + member(load.object(), load.field().name());
    } else if (instruction instanceof Instruction.StoreField store) {
      return member(store.object(), store.field().name()) + " = " + store.value();
    } else if (instruction instanceof Instruction.LoadIndex load) {
      return load.target() + " = " + load.array() + "[" + load.index() + "]";
    } else if (instruction instanceof Instruction.StoreIndex store) {
      return store.array() + "[" + store.index() + "] = " + store.value();
    } else if (instruction instanceof Instruction.Call call) {
      String name =
          call.callee().dispatch() == Callee.Dispatch.NEW
              ? "new " + call.callee().name()
              : member(call.receiver(), call.callee().name());
      return call.target() + " = " + name + call.arguments();
    }
    Instruction.End end = (Instruction.End) instruction;
    return Stream.of(Stream.of(kindOf(end)), end.operands().stream(), end.successors().stream())
        .flatMap(parts -> parts.map(String::valueOf))
        .collect(Collectors.joining(" "));
  }

  private static String of(Expression value) {
    if (value instanceof Expression.Const constant) {
      return constant.value().toString();
    } else if (value instanceof Expression.Copy copy) {
      return copy.source().toString();
    } else if (value instanceof Expression.Binary binary) {
      return binary.left() + " " + binary.operator().symbol() + " " + binary.right();
    } else if (value instanceof Expression.Convert convert) {
      return "(" + convert.type() + ") " + convert.source();
    }
    return kindOf(value) + value.operands();
  }

  private static String member(@Nullable Local object, String name) {
    return (object == null ? "" : object) + "." + name;
  }

  private static String kindOf(Object node) {
    return node.getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }
}
