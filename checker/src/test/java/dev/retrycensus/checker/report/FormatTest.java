package dev.retrycensus.checker.report;

import static dev.retrycensus.checker.cli.Project.REGISTRY;
import static dev.retrycensus.checker.cli.Project.SHOP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.retrycensus.checker.Options;
import dev.retrycensus.checker.RetryCensus;
import dev.retrycensus.checker.cli.Project;
import dev.retrycensus.checker.cli.Run;
import dev.retrycensus.checker.gate.Finding;
import dev.retrycensus.checker.gate.Verdict;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

@Tag("slow")
class FormatTest {
  private static final Schema SARIF =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
          .getSchema(FormatTest.class.getResourceAsStream("/schema/sarif-schema-2.1.0.json"));

  private static final String ODD_PATH = "::a \"b\",%0A+<c>&\n#é/日本😀.java";
  private static final String ODD_CODE =
      "d *= f(\"%0A' <b>&]]> é😀\", A::b)\r\n::error::x ##[error]y";

  @TempDir Path repository;
  private Project shop;

  @BeforeEach
  void copyExampleIntoASubfolder() throws IOException {
    Files.createDirectory(repository.resolve(".git"));
    shop = Project.example(repository.resolve("services/shop"));
  }

  /** A new site, an entry with two broken witnesses, and a stale entry. */
  private void drift() throws IOException {
    shop.write(SHOP + "Mailer.java", "class Mailer {\n  void pause() { delayMs *= 2; }\n}")
        .replace(Project.REGISTRY, "MAX_FAILURES", "LIMIT");
    Files.delete(shop.root().resolve(SHOP + "StockLock.java"));
  }

  private String check(String format) {
    return shop.run("check", "--format", format).out();
  }

  private String odd(Format format, String path, String message) throws IOException {
    Finding finding =
        new Finding(Finding.Type.UNCLASSIFIED, path, path, 1, 1, message, List.of(), null);
    Verdict clean = new RetryCensus(Options.of(shop.root())).check();
    StringWriter out = new StringWriter();
    format.write(new Verdict(List.of(finding), List.of(), clean.summary(), false), repository, out);
    return out.toString();
  }

  private static JsonNode json(String text) throws IOException {
    return new ObjectMapper().readTree(text);
  }

  private static JsonNode validSarifRun(String text) throws IOException {
    assertThat(SARIF.validate(text, InputFormat.JSON)).isEmpty();
    return json(text).at("/runs/0");
  }

  private static Document xml(String text) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(text.getBytes(UTF_8)));
  }

  private static Element first(Document document, String tag) {
    return (Element) document.getElementsByTagName(tag).item(0);
  }

  private String textAt(JsonNode location) throws IOException {
    Path file = repository.resolve(location.at("/physicalLocation/artifactLocation/uri").asText());
    JsonNode region = location.at("/physicalLocation/region");
    assertThat(region.get("endLine")).isEqualTo(region.get("startLine"));
    return Files.readAllLines(file)
        .get(region.get("startLine").asInt() - 1)
        .substring(region.get("startColumn").asInt() - 1, region.get("endColumn").asInt() - 1);
  }

  @Test
  void sarifPointsAtTheCodeOrAtTheRegistryLine() throws IOException {
    drift();
    JsonNode run = validSarifRun(check("sarif"));
    JsonNode results = run.get("results");

    assertThat(results.findValuesAsText("ruleId"))
        .containsExactly("unclassified", "unresolved-witness", "unresolved-witness", "stale");
    assertThat(textAt(results.at("/0/locations/0"))).isEqualTo("delayMs *= 2");
    assertThat(results.at("/1/locations/0/physicalLocation/region/startLine").asInt())
        .isEqualTo(shop.entry("Invoice").citations().get(0).line());
    assertThat(textAt(results.at("/1/relatedLocations/0"))).contains("Math.pow(2, failures)");
    assertThat(textAt(results.at("/3/locations/0")))
        .isEqualTo('"' + shop.entry("StockLock").key() + "\": {");
    for (JsonNode result : results) {
      JsonNode rule = run.at("/tool/driver/rules/" + result.get("ruleIndex"));
      assertThat(rule.get("id")).isEqualTo(result.get("ruleId"));
      assertThat(List.of("shortDescription", "fullDescription", "help"))
          .allSatisfy(part -> assertThat(rule.get(part).get("text").asText()).isNotBlank());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM"})
  void aRegistrysEncodingMovesNoColumn(String charset) throws IOException {
    drift();
    shop.write(REGISTRY, shop.read(REGISTRY).replace("\n", "\r\n"));
    List<String> inUtf8 = List.of(check("sarif"), check("github"));

    Files.writeString(shop.registry().path(), shop.read(REGISTRY), Charset.forName(charset));

    assertThat(List.of(check("sarif"), check("github"))).isEqualTo(inUtf8);
  }

  @Test
  void sarifStopsAtGitHubsLimitAndCountsTheRest() throws IOException {
    JsonNode full = json(sarifOf(25_000)).at("/runs/0");
    assertThat(full.get("results").size()).isEqualTo(25_000);
    assertThat(full.has("invocations")).isFalse();

    ObjectNode over = (ObjectNode) json(sarifOf(25_003));
    ArrayNode results = (ArrayNode) over.at("/runs/0/results");
    assertThat(results.size()).isEqualTo(25_000);
    assertThat(results.at("/24999/properties/siteId").asText()).isEqualTo("site24999");
    results.removeAll();
    assertThat(
            validSarifRun(over.toString())
                .at("/invocations/0/toolExecutionNotifications/0/message/text")
                .asText())
        .contains("left out: 1 stale, 2 unclassified.");
  }

  private String sarifOf(int count) throws IOException {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Finding.Type type = i % 2 == 0 ? Finding.Type.UNCLASSIFIED : Finding.Type.STALE;
      findings.add(new Finding(type, "site" + i, "A.java", 1, 1, "x", List.of(), null));
    }
    Verdict clean = new RetryCensus(Options.of(shop.root())).check();
    StringWriter out = new StringWriter();
    Format.SARIF.write(new Verdict(findings, List.of(), clean.summary(), false), repository, out);
    return out.toString();
  }

  @Test
  void theSarifSchemaCanRefuse() {
    assertThat(SARIF.validate(check("sarif").replace("\"error\"", "\"grave\""), InputFormat.JSON))
        .isNotEmpty();
  }

  @Test
  void fingerprintsAreDistinctAndOutliveMovedLines() throws IOException {
    drift();
    List<String> before = json(check("gitlab")).findValuesAsText("fingerprint");

    shop.replace(SHOP + "Mailer.java", "class", "\n\nclass")
        .replace(REGISTRY, "\"sites\"", "\n\n\"sites\"");

    assertThat(before).hasSize(4).doesNotHaveDuplicates();
    assertThat(json(check("gitlab")).findValuesAsText("fingerprint")).isEqualTo(before);
    assertThat(json(check("sarif")).findValuesAsText("retryCensusFinding/v1")).isEqualTo(before);
  }

  @Test
  void aCleanCheckReportsNoClassifiedSite() throws Exception {
    assertThat(validSarifRun(check("sarif")).get("results")).isEmpty();
    assertThat(check("gitlab")).isEqualTo("[]\n");
    assertThat(check("github")).doesNotContain("::error").contains("Passed.");
    Document junit = xml(check("junit"));
    assertThat(junit.getElementsByTagName("testcase").getLength()).isOne();
    assertThat(junit.getElementsByTagName("failure").getLength()).isZero();
  }

  @Test
  void pathsStartAtTheRepositoryOrElseAtTheRoot() throws IOException {
    drift();
    Files.move(shop.registry().path(), repository.resolve("census.json"));
    String[] arguments = {"check", "--format=gitlab", "--registry=../../census.json"};

    assertThat(json(shop.run(arguments).out()).findValuesAsText("path"))
        .containsOnly("services/shop/" + SHOP + "Mailer.java", "census.json");

    Files.delete(repository.resolve(".git"));
    assertThat(json(shop.run(arguments).out()).findValuesAsText("path"))
        .containsOnly(SHOP + "Mailer.java", "../../census.json");
  }

  @Test
  void gitHubGetsAnAnnotationForEachFindingAndThenTheTextReport() throws IOException {
    drift();
    String report = check("github");

    assertThat(report)
        .startsWith(
            "::error file=services/shop/src/main/java/shop/Mailer.java,line=2,endLine=2,col=18,"
                + "endColumn=29,title=retry-census%3A unclassified::Unclassified site: delayMs *= 2%0A")
        .contains(check("text"));
    assertThat(report.lines().filter(line -> line.startsWith("::error "))).hasSize(4);
  }

  @Test
  void junitNamesEveryFindingApart() throws Exception {
    drift();
    Document junit = xml(check("junit"));

    assertThat(first(junit, "testsuite").getAttribute("failures")).isEqualTo("4");
    String id = shop.entry("Invoice").key();
    assertThat(check("junit")).containsOnlyOnce('"' + id + '"').contains('"' + id + " (2)\"");
  }

  @Test
  void oddTextSurvivesTheJsonFormats() throws IOException {
    JsonNode plain = json(odd(Format.JSON, ODD_PATH, ODD_CODE)).at("/findings/0");
    assertThat(plain.get("path").asText()).isEqualTo(ODD_PATH);
    assertThat(plain.get("message").asText()).isEqualTo(ODD_CODE);

    JsonNode gitLab = json(odd(Format.GITLAB, ODD_PATH, ODD_CODE)).get(0);
    assertThat(gitLab.at("/location/path").asText()).isEqualTo(ODD_PATH);
    assertThat(gitLab.get("description").asText()).endsWith(ODD_CODE);

    JsonNode sarif = validSarifRun(odd(Format.SARIF, ODD_PATH, ODD_CODE)).at("/results/0");
    assertThat(URI.create(sarif.findValue("uri").asText()).getPath()).isEqualTo(ODD_PATH);
    assertThat(sarif.at("/message/text").asText()).endsWith(ODD_CODE);
  }

  @Test
  void sourceTextIsNoPlaceholderOrLinkInSarif() throws IOException {
    assertThat(odd(Format.SARIF, "A.java", "{0} [a](b) c[1]")).contains("{{0}} [a\\\\](b) c[1]");
  }

  @Test
  void oddTextSurvivesJunit() throws Exception {
    Document junit = xml(odd(Format.JUNIT, ODD_PATH, ODD_CODE + "\t\0"));

    assertThat(first(junit, "testcase").getAttribute("file")).isEqualTo(ODD_PATH);
    assertThat(first(junit, "failure").getAttribute("message")).endsWith(ODD_CODE + "\t\\u0000");
    assertThat(first(junit, "failure").getTextContent()).contains(ODD_PATH, ODD_CODE);
  }

  @Test
  void oddTextSurvivesGitHubAndStartsNoCommand() throws IOException {
    List<String> lines = odd(Format.GITHUB, ODD_PATH, ODD_CODE).lines().toList();

    String[] command = lines.get(0).split("::", 3);
    String file = command[1].split(",", -1)[0].substring("error file=".length());
    assertThat(URLDecoder.decode(file.replace("+", "%2B"), UTF_8)).isEqualTo(ODD_PATH);
    assertThat(URLDecoder.decode(command[2], UTF_8)).endsWith(ODD_CODE);

    assertThat(lines.get(1)).matches("::stop-commands::\\p{XDigit}{32}");
    String token = lines.get(1).substring("::stop-commands::".length());
    assertThat(lines.subList(2, lines.size() - 1)).noneMatch(line -> line.contains(token));
    assertThat(lines).last().isEqualTo("::" + token + "::");
  }

  @Test
  void oddTextStaysOnOneLineOfTheTextReport() throws IOException {
    assertThat(odd(Format.TEXT, ODD_PATH, ODD_CODE).lines().findFirst().orElseThrow())
        .startsWith(ODD_PATH.replace("\n", "\\n"))
        .endsWith(ODD_CODE.replace("\r\n", "\\u000d\\n"));
  }

  @Test
  void oneRunWritesSeveralFormats() throws IOException {
    drift();
    Run run =
        shop.run("check", "--format=github", "--also=sarif=../a=b.sarif", "--also", "junit=../j");

    assertThat(run.exit()).isOne();
    assertThat(run.out()).isEqualTo(check("github"));
    assertThat(shop.read("../a=b.sarif")).isEqualTo(check("sarif"));
    assertThat(shop.read("../j")).isEqualTo(check("junit"));
  }

  @Test
  void anOutputThatMakesNoSenseIsNoVerdict() {
    assertRefused("expected FORMAT=FILE", "--also=sarif");
    assertRefused("needs a file", "--also=sarif=");
    assertRefused("no format is called 'pdf'", "--also=pdf=x");
    assertRefused("is the registry", "--also=json=" + REGISTRY);
    assertRefused("named for two reports", "--also=json=./x");
  }

  private void assertRefused(String message, String option) {
    Run run = shop.run("check", "--output=x", option);
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(message).doesNotContain("Exception");
  }
}
