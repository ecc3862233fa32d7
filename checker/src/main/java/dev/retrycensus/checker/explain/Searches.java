package dev.retrycensus.checker.explain;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import dev.retrycensus.checker.discovery.Site;
import dev.retrycensus.checker.facts.Form;
import dev.retrycensus.checker.java.detect.loop.Loop;
import dev.retrycensus.checker.java.eval.Driver;
import dev.retrycensus.checker.java.flow.Branches;
import dev.retrycensus.checker.java.flow.Constants;
import dev.retrycensus.checker.java.flow.Syntax;
import dev.retrycensus.checker.java.flow.Writes;
import dev.retrycensus.checker.java.index.JavaFile;
import dev.retrycensus.checker.java.index.Member;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.registry.Carrier;
import dev.retrycensus.registry.Family;
import dev.retrycensus.registry.Lifetime;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What is looked for around a site of each family. Each search ends with a lifetime. */
final class Searches {
  private static final Set<Form> FEED_BACK =
      EnumSet.of(Form.COMPOUND, Form.SELF_MULTIPLY, Form.ADDITIVE);

  private final Workspace workspace;
  private final List<Site> sites;

  Searches(Workspace workspace, List<Site> sites) {
    this.workspace = workspace;
    this.sites = sites;
  }

  static Form formOf(Site site) {
    return Stream.of(Form.values())
        .filter(form -> form.label().equals(site.form()))
        .findFirst()
        .orElseThrow();
  }

  static Optional<Driver> driverOf(Node site, Form form) {
    return Driver.of(site, FEED_BACK.contains(form));
  }

  Suggestion growth(Site found, Node site, Inquiry inquiry) {
    Form form = formOf(found);
    DelayBounds bounds = new DelayBounds(site, inquiry);
    List<Trail.Step> waits = bounds.followValue();
    bounds.offerFixedSteps(form);
    Driver driver = driverOf(site, form).orElse(null);
    CounterStory story =
        driver == null ? null : new CounterStory(driver.operand(), inquiry, workspace);
    Set<String> names = story == null ? Set.of() : story.names();
    String holder =
        Branches.enclosing(site, outer -> !Writes.targetName(outer).isEmpty())
            .map(Writes::targetName)
            .orElse("");
    Stops stops =
        driver != null && driver.feedsBack()
            ? new Stops(inquiry, Set.of(), names)
            : new Stops(inquiry, names, Set.of(holder));
    // The loops of a look-alike's callers would only be noise.
    boolean mayRetry = found.likelyRetry() || !waits.isEmpty();
    stops.around(site, Route.HERE, mayRetry && (story == null || !story.isOwn()));
    waits.stream()
        .filter(wait -> wait.entry() == null)
        .forEach(wait -> stops.around(wait.value(), wait.route(), false));
    Branches.function(site).stream()
        .flatMap(function -> Branches.within(function, ReturnStmt.class).stream())
        .filter(exit -> Syntax.mentions(exit, holder::equals))
        .filter(exit -> Branches.enclosing(exit, IfStmt.class::isInstance).isEmpty())
        .forEach(exit -> stops.around(exit, Route.HERE, false));
    if (driver == null || story == null) {
      return new Suggestion(null, "no counter was found");
    }
    if (!driver.feedsBack()) {
      new CounterClamps(site, story, inquiry).offer();
      SiblingLimits.offer(site, story, stops);
    }
    return story.suggestion();
  }

  Suggestion policy(Expression site, Form form, Inquiry inquiry) {
    PolicyBounds bounds = new PolicyBounds(site, inquiry);
    if (form == Form.LIBRARY) {
      bounds.offerByCatalogue();
    } else {
      bounds.offerByNames();
      bounds.declaringFile().ifPresent(file -> offerBoundsWithin(file, inquiry));
    }
    bounds.offerAroundUses();
    return bounds.suggestion();
  }

  /** A policy of the tree's own may have a cap built in, which no argument shows. */
  private void offerBoundsWithin(JavaFile policy, Inquiry inquiry) {
    Set<Carrier> given = EnumSet.noneOf(Carrier.class);
    inquiry.leads().forEach(lead -> given.add(lead.carrier()));
    Inquiry aside = inquiry.aside();
    for (Site site : sites) {
      if (site.family() == Family.GROWTH && site.path().equals(policy.path())) {
        SiteNodes.find(workspace, site).ifPresent(node -> growth(site, node, aside));
      }
    }
    for (Lead lead : aside.leads()) {
      boolean inside =
          lead.citations().stream().allMatch(citation -> citation.path().equals(policy.path()));
      if (inside && !given.contains(lead.carrier())) {
        inquiry.offer(
            new Lead(
                lead.carrier(),
                "in the policy, " + lead.reason(),
                lead.when(),
                lead.citations(),
                lead.limits().stream().filter(Constants::isConstant).toList(),
                lead.route()));
      }
    }
  }

  Suggestion advice(Node site, Form form, Inquiry inquiry) {
    if (form == Form.WRITE) {
      return new Suggestion(null, "a write needs none");
    }
    // The site may be the header's name, and the value is what the call around it returns.
    Node read =
        !(site instanceof MethodCallExpr) && Syntax.parent(site) instanceof MethodCallExpr call
            ? call
            : site;
    List<Trail.Step> waits = new DelayBounds(read, inquiry).followValue();
    Stops stops = new Stops(inquiry);
    stops.around(site, Route.HERE, true);
    waits.forEach(wait -> stops.around(wait.value(), wait.route(), false));
    return waits.isEmpty()
        ? new Suggestion(null, "no wait for the advice was found")
        : new Suggestion(
            Lifetime.IN_CYCLE, "the advice is waited for, and a new response brings its own");
  }

  Suggestion loop(Loop loop, Inquiry inquiry) {
    new LoopFacts(loop, inquiry).note();
    Stops stops = new Stops(inquiry);
    stops.around(loop.statement(), Route.HERE, false);
    new LoopDeadline(loop, inquiry).note();
    return stops.counters().stream()
        .filter(counter -> Member.of(counter).equals(Member.of(loop.statement())))
        .findFirst()
        .map(counter -> new CounterStory(counter, inquiry, workspace).suggestion())
        .orElse(new Suggestion(Lifetime.IN_CYCLE, "the loop starts afresh with each call"));
  }
}
