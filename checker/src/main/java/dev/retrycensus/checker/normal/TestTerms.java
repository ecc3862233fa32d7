package dev.retrycensus.checker.normal;

import dev.retrycensus.checker.builtins.Statuses;
import dev.retrycensus.checker.ir.Block;
import dev.retrycensus.checker.ir.Body;
import dev.retrycensus.checker.ir.Expression;
import dev.retrycensus.checker.ir.Field;
import dev.retrycensus.checker.ir.Instruction;
import dev.retrycensus.checker.ir.Local;
import dev.retrycensus.checker.ir.Nothing;
import dev.retrycensus.checker.ir.Operator;
import dev.retrycensus.checker.ir.Point;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.scenario.Tree;
import dev.retrycensus.checker.words.TypeNames;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The constants and types that the tests before some code ask about, through helpers and constant
 * collections. The order and the spelling of the tests make no difference.
 */
final class TestTerms {
  private static final int FIRST_FAILURE = 400;
  private static final int PAST_STATUSES = 600;

  private final Tree tree;
  private final boolean isOfFailure;
  private final Set<Object> seen = new HashSet<>();
  private final Set<String> terms = new TreeSet<>();

  private TestTerms(Tree tree, boolean isOfFailure) {
    this.tree = tree;
    this.isOfFailure = isOfFailure;
  }

  /** Only HTTP statuses count, unless the code has a failure in hand and may ask anything of it. */
  static Set<String> before(Point code, boolean isOfFailure, Tree tree) {
    TestTerms search = new TestTerms(tree, isOfFailure);
    search.addTestsBefore(code);
    return search.terms;
  }

  private void addTestsBefore(Point code) {
    Body body = code.procedure().body();
    for (Block block : body.blocks()) {
      if (block.end() instanceof Instruction.Branch test
          && body.graph().flowsTo(block, code.block())
          && body.graph().forkAt(block, null).region().contains(code.block())) {
        add(code.procedure(), test.condition());
      }
    }
  }

  /** What a variable other than a flag was made from is the attempt, and no test of it. */
  private void add(Procedure procedure, Local value) {
    if (!seen.add(value) || (value.isNamed() && !TypeNames.isBoolean(value.type()))) {
      return;
    }
    List<Point> definitions = procedure.body().definitionsOf(value);
    for (Point definition : definitions) {
      if (definitions.size() > 1) {
        addTestsBefore(definition);
      }
      add(definition);
    }
  }

  private void add(Point step) {
    Instruction instruction = step.instruction();
    Optional<Object> constant = constantAt(step);
    if (constant.isPresent()) {
      addConstant("", constant.get());
    } else if (instruction instanceof Instruction.LoadField load) {
      addContent(load);
    } else if (!addBound(step)) {
      if (instruction instanceof Instruction.Call call) {
        addAsked(call);
      } else if (isOfFailure
          && instruction instanceof Instruction.Assign assign
          && assign.value() instanceof Expression.InstanceOf test) {
        terms.add(test.type().name());
      }
      instruction.operands().forEach(operand -> add(step.procedure(), operand));
    }
  }

  /** {@code code > 499} and {@code !(code < 500)} are both {@code from 500}. */
  private boolean addBound(Point step) {
    if (!(step.instruction() instanceof Instruction.Assign assign
        && assign.value() instanceof Expression.Binary test
        && test.operator().orders())) {
      return false;
    }
    boolean endsBefore =
        test.operator() == Operator.LESS || test.operator() == Operator.GREATER_EQUALS;
    for (Local side : test.operands()) {
      for (Point source : step.procedure().body().definitionsOf(side)) {
        if (constantAt(source).orElse(null) instanceof Integer bound) {
          addConstant("from ", endsBefore == side.equals(test.right()) ? bound : bound + 1);
        }
      }
    }
    return true;
  }

  private void addAsked(Instruction.Call call) {
    Statuses.classAskedFor(call.callee().name()).ifPresent(first -> addConstant("from ", first));
    for (Procedure helper : call.callee().targets()) {
      if (helper.hasBody() && TypeNames.isBoolean(helper.resultType()) && seen.add(helper)) {
        for (Block block : helper.body().blocks()) {
          block.end().operands().forEach(decision -> add(helper, decision));
        }
      }
    }
  }

  private void addContent(Instruction.LoadField load) {
    Field field = load.field().field().orElse(null);
    if (field != null
        && field.isFinal()
        && TypeNames.isCollection(field.type())
        && seen.add(field)) {
      field.initializers().stream()
          .flatMap(initializer -> initializer.body().points().stream())
          .flatMap(item -> constantAt(item).stream())
          .forEach(item -> addConstant("", item));
    }
  }

  private Optional<Object> constantAt(Point step) {
    if (step.instruction() instanceof Instruction.LoadField load) {
      return Statuses.named(load.field())
          .map(Object.class::cast)
          .or(() -> Sources.constantOf(load, tree).map(shape -> shape.constant));
    }
    return step.instruction() instanceof Instruction.Assign assign
            && assign.value() instanceof Expression.Const constant
        ? Optional.of(constant.value())
        : Optional.empty();
  }

  private void addConstant(String relation, Object value) {
    boolean isStatus =
        value instanceof Integer code && code >= FIRST_FAILURE && code < PAST_STATUSES;
    if (isStatus || (isOfFailure && !(value instanceof Boolean) && value != Nothing.NULL)) {
      terms.add(relation + value);
    }
  }
}
