package dev.retrycensus.checker.gate;

import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.witness.Pins;
import dev.retrycensus.checker.witness.WitnessResolver;
import dev.retrycensus.registry.Drift;
import dev.retrycensus.registry.Registry;
import dev.retrycensus.registry.Scope;
import java.util.List;

/**
 * Internal: one look at a tree, to be held against any state of its registry.
 *
 * @param sites those of the scope, in source order
 */
public record Survey(
    List<Site> sites,
    Scope scope,
    Workspace workspace,
    WitnessResolver witnesses,
    Invocation commands) {

  public Drift<Site> drift(Registry registry) {
    return Drift.between(sites, Site::id, registry);
  }

  public Pins pins() {
    return new Pins(workspace, witnesses);
  }

  public Lineage lineage(Drift<Site> drift) {
    return new Lineage(drift, scope.families(), workspace, witnesses);
  }

  public Relocation relocation(Registry registry, Lineage lineage) {
    return new Relocation(registry, lineage, workspace, witnesses);
  }
}
