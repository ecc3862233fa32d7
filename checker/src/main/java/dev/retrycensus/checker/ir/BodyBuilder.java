package dev.retrycensus.checker.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts a body together, block by block. */
public final class BodyBuilder {
  private final Procedure procedure;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Loop> loops = new ArrayList<>();
  private final List<Local> parameters = new ArrayList<>();
  private int slots;
  private List<Block.Handler> handlers = List.of();
  private @Nullable Loop loop;

  /** Null after a jump, until the next block is opened. */
  private @Nullable Block current;

  public BodyBuilder(Procedure procedure) {
    this.procedure = procedure;
    procedure.parameters().forEach(one -> parameters.add(local(one.name(), one.type())));
    open(block());
  }

  public List<Local> parameters() {
    return parameters;
  }

  public Local local(String name, String type) {
    return new Local(slots++, name, type);
  }

  public Local temporary() {
    return local("", "");
  }

  public Block block() {
    Block block = new Block(blocks.size());
    blocks.add(block);
    return block;
  }

  /** The block gets the handlers and the loop that are set now. */
  public void open(Block block) {
    block.handlers = handlers;
    block.loop = loop;
    current = block;
  }

  /** Goes on in this block. */
  public void flowInto(Block block, Span span) {
    jump(block, span);
    open(block);
  }

  public void jump(Block block, Span span) {
    if (current != null) {
      add(new Instruction.Goto(block, span));
    }
  }

  /** Code after a jump goes into a block that nothing leads to. */
  public void add(Instruction instruction) {
    if (current == null) {
      open(block());
    }
    Objects.requireNonNull(current).instructions.add(instruction);
    current = instruction instanceof Instruction.End ? null : current;
  }

  /** Works out a value into a new temporary. */
  public Local compute(Expression value, Span span) {
    Local target = temporary();
    add(new Instruction.Assign(target, value, false, span));
    return target;
  }

  public Local constant(Object value, Span span) {
    return compute(new Expression.Const(value), span);
  }

  public Local call(Callee callee, @Nullable Local receiver, List<Local> arguments, Span span) {
    Local target = temporary();
    add(new Instruction.Call(target, callee, receiver, arguments, List.of(), span));
    return target;
  }

  public Local load(@Nullable Local object, FieldName field, Span span) {
    Local target = temporary();
    add(new Instruction.LoadField(target, object, field, span));
    return target;
  }

  public List<Block.Handler> handlers() {
    return handlers;
  }

  /** It holds for the blocks that are opened from now on. */
  public void handlers(List<Block.Handler> next) {
    handlers = List.copyOf(next);
  }

  public @Nullable Loop loop() {
    return loop;
  }

  /** It holds for the blocks that are opened from now on. */
  public void loop(@Nullable Loop next) {
    loop = next;
    if (next != null && !loops.contains(next)) {
      loops.add(next);
    }
  }

  public Body done() {
    for (Block block : blocks) {
      int last = block.instructions.size() - 1;
      if (last < 0 || !(block.instructions.get(last) instanceof Instruction.End)) {
        block.instructions.add(new Instruction.Return(null, procedure.span()));
      }
    }
    return new Body(procedure, blocks, loops, parameters, slots);
  }
}
