package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.BoundTypes;
import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.EffectAnalysis;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.source.Configuration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The code and the settings that runs take their values from. Not for several threads at once. */
public final class Tree {
  private final Program program;
  private final Configuration configuration;
  private final EffectAnalysis effects;
  private final FieldUses fields;
  private final BoundTypes boundTypes;
  private final Map<Object, Object> answers = new HashMap<>();

  public Tree(Program program, Configuration configuration) {
    this.program = program;
    this.configuration = configuration;
    effects = new EffectAnalysis(program, new Vocabulary());
    fields = new FieldUses(program, effects);
    boundTypes = new BoundTypes(program, configuration);
  }

  public Program program() {
    return program;
  }

  public Configuration configuration() {
    return configuration;
  }

  public EffectAnalysis effects() {
    return effects;
  }

  BoundTypes boundTypes() {
    return boundTypes;
  }

  public FieldUses fields() {
    return fields;
  }

  /** Keeps the answer to a question about the whole tree. The work may ask others. */
  public <T> T remember(Object question, Class<T> type, Supplier<T> work) {
    T answer = type.cast(answers.get(question));
    if (answer == null) {
      answer = work.get();
      answers.put(question, answer);
    }
    return answer;
  }
}
