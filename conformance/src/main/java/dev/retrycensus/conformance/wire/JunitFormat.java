package dev.retrycensus.conformance.wire;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The report for CI servers. It holds a failure or an error whenever the run does not pass. */
final class JunitFormat {
  private record Case(String name, String element, String message, String details) {}

  private static final String PASSED = "system-out";

  private JunitFormat() {}

  static String of(WireReport report) {
    List<Case> cases = new ArrayList<>();
    for (ScenarioResult result : report.results()) {
      cases.add(
          new Case(
              result.name(),
              element(result, report),
              result.verdict() + ": " + result.seen(),
              result.toString()));
    }
    if (report.nonePassed()) {
      cases.add(
          new Case("some scenario passed", "error", "no scenario passed, controls aside", ""));
    }
    StringWriter text = new StringWriter();
    try {
      write(
          "retry-census.wire." + report.settings().method(),
          cases,
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text));
    } catch (XMLStreamException e) {
      throw new IllegalStateException("cannot write XML to a string", e);
    }
    return text + "\n";
  }

  private static String element(ScenarioResult result, WireReport report) {
    return switch (result.verdict()) {
      case PASS -> PASSED;
      case FAIL -> report.counts(result) ? "failure" : "skipped";
      case INCONCLUSIVE -> report.counts(result) ? "error" : "skipped";
      case NOT_RETRIED, SKIPPED -> "skipped";
    };
  }

  private static void write(String suite, List<Case> cases, XMLStreamWriter xml)
      throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    xml.writeCharacters("\n");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", suite);
    xml.writeAttribute("tests", Integer.toString(cases.size()));
    xml.writeAttribute("failures", count(cases, "failure"));
    xml.writeAttribute("errors", count(cases, "error"));
    xml.writeAttribute("skipped", count(cases, "skipped"));
    for (Case test : cases) {
      xml.writeCharacters("\n  ");
      xml.writeStartElement("testcase");
      xml.writeAttribute("classname", suite);
      xml.writeAttribute("name", test.name());
      xml.writeStartElement(test.element());
      if (!test.element().equals(PASSED)) {
        xml.writeAttribute("message", test.message());
      }
      xml.writeCharacters(test.details());
      xml.writeEndElement();
      xml.writeEndElement();
    }
    xml.writeCharacters("\n");
    xml.writeEndDocument();
    xml.flush();
  }

  private static String count(List<Case> cases, String element) {
    return Long.toString(cases.stream().filter(test -> test.element().equals(element)).count());
  }
}
