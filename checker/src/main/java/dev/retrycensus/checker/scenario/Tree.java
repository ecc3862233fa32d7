package dev.retrycensus.checker.scenario;

import dev.retrycensus.checker.builtins.Vocabulary;
import dev.retrycensus.checker.effects.EffectAnalysis;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.source.Configuration;

/** The code and the settings that runs take their values from. Not for several threads at once. */
public final class Tree {
  private final Program program;
  private final Configuration configuration;
  private final EffectAnalysis effects;
  private final FieldUses fields;

  public Tree(Program program, Configuration configuration) {
    this.program = program;
    this.configuration = configuration;
    effects = new EffectAnalysis(program, new Vocabulary());
    fields = new FieldUses(program, effects);
  }

  Program program() {
    return program;
  }

  Configuration configuration() {
    return configuration;
  }

  EffectAnalysis effects() {
    return effects;
  }

  FieldUses fields() {
    return fields;
  }
}
