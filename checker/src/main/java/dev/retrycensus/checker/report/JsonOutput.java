package dev.retrycensus.checker.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.retrycensus.checker.source.Coverage;
import dev.retrycensus.checker.source.LeftOut;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;

/** Internal: what every JSON output shares. It streams, since an ObjectMapper is slow to start. */
public final class JsonOutput {
  private JsonOutput() {}

  /**
   * Indented and all ASCII, so that it is safe on any terminal. Closing it leaves {@code out} open.
   */
  public static JsonGenerator to(Writer out) throws IOException {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    return JsonFactory.builder()
        .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
        .build()
        .createGenerator(out)
        .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
        .setPrettyPrinter(
            new DefaultPrettyPrinter(separators)
                .withObjectIndenter(indenter)
                .withArrayIndenter(indenter));
  }

  /** Adds the counts to the object that is open. */
  public static void coverage(Coverage coverage, JsonGenerator json) throws IOException {
    json.writeNumberField("javaFiles", coverage.javaFiles());
    json.writeNumberField("configFiles", coverage.configFiles());
    json.writeNumberField("excludedFiles", coverage.excluded());
    json.writeNumberField("testFiles", coverage.filesLeftOutAs(LeftOut.Reason.TESTS));
    json.writeNumberField("buildOutputFiles", coverage.filesLeftOutAs(LeftOut.Reason.BUILD_OUTPUT));
    json.writeNumberField("otherWorkTrees", coverage.otherWorkTrees());
    json.writeObjectFieldStart("unreadFiles");
    for (Map.Entry<String, Integer> language : coverage.unread().entrySet()) {
      json.writeNumberField(language.getKey(), language.getValue());
    }
    json.writeEndObject();
    json.writeNumberField("symbolicLinks", coverage.links());
    json.writeBooleanField("usedGit", coverage.usedGit());
  }
}
