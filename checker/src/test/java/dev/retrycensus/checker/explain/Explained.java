package dev.retrycensus.checker.explain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.facts.Resolution;
import dev.retrycensus.checker.java.index.Workspace;
import dev.retrycensus.checker.source.Progress;
import dev.retrycensus.checker.source.Workers;
import dev.retrycensus.checker.witness.WitnessResolver;
import dev.retrycensus.registry.Witness;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What {@code explain --format json} says of the line marked {@code // site}. */
public record Explained(JsonNode json) {

  /** For the members of a class {@code A}. */
  public static Explained members(Path root, String members, String... options) {
    return file(new Project(root), "class A {\n" + members + "\n}\n", options);
  }

  /** For a whole file {@code A.java}, beside whatever else the project holds. */
  public static Explained file(Project project, String source, String... options) {
    project.write("A.java", source);
    long line = source.substring(0, source.indexOf("// site")).lines().count();
    return site(project, "A.java:" + line, options);
  }

  /** Fails unless every witness on offer resolves. */
  public static Explained site(Project project, String site, String... options) {
    JsonNode json =
        project.json(
            Stream.concat(Stream.of("explain", site), Stream.of(options)).toArray(String[]::new));
    Workspace workspace =
        new Workspace(
            Workspace.listTree(project.root(), List.of()), new Workers(1, Progress.NONE), true);
    WitnessResolver resolver =
        new WitnessResolver(workspace, project.root().resolve(Project.REGISTRY));
    for (JsonNode cited : json.findParents("ref")) {
      Witness witness =
          new Witness(
              cited.get("ref").asText(),
              cited.path("code").textValue(),
              cited.path("count").asInt());
      assertThat(resolver.resolve(witness))
          .as("%s", witness)
          .isInstanceOf(Resolution.Resolved.class);
    }
    return new Explained(json);
  }

  /** Each as {@code carrier: code of its first witness}, then {@code [when]} if it has one. */
  public List<String> candidates() {
    return each(
        json.get("candidates"),
        candidate ->
            candidate.get("carrier").asText()
                + ": "
                + candidate.at("/witnesses/0/code").asText()
                + (candidate.get("when").isNull()
                    ? ""
                    : " [" + candidate.get("when").asText() + "]"));
  }

  /** Each as {@code text: code}. */
  /** The cautions, each as its kind and its text. */
  public List<String> cautions() {
    List<String> cautions = new ArrayList<>();
    json.get("cautions")
        .forEach(one -> cautions.add(one.get("kind").asText() + ": " + one.get("text").asText()));
    return cautions;
  }

  public List<String> facts(String topic) {
    List<String> facts = new ArrayList<>();
    for (JsonNode fact : json.get("facts")) {
      String code = fact.get("code").asText();
      if (fact.get("topic").asText().equals(topic)) {
        facts.add(fact.get("text").asText() + (code.isEmpty() ? "" : ": " + code));
      }
    }
    return facts;
  }

  public String lifetime() {
    return json.at("/lifetime/suggestion").asText();
  }

  /** Each as {@code attempt=delay}. */
  public List<String> delays() {
    return each(
        json.at("/forecast/points"),
        point -> point.get("attempt") + "=" + point.get("text").asText());
  }

  /** Each as {@code kind@attempt}, the cap first. */
  public List<String> events() {
    List<String> events = new ArrayList<>();
    if (json.at("/forecast/capReachedAt").isInt()) {
      events.add("cap@" + json.at("/forecast/capReachedAt"));
    }
    events.addAll(
        each(
            json.at("/forecast/overflows"),
            event -> event.get("kind").asText() + "@" + event.get("attempt")));
    return events;
  }

  public List<String> unevaluated() {
    return each(json.at("/forecast/unevaluated"), JsonNode::asText);
  }

  /** The likeliest. */
  public String command() {
    return json.get("commands").get(json.get("commands").size() - 1).get("command").asText();
  }

  private static List<String> each(JsonNode array, Function<JsonNode, String> text) {
    List<String> texts = new ArrayList<>();
    array.forEach(item -> texts.add(text.apply(item)));
    return texts;
  }
}
