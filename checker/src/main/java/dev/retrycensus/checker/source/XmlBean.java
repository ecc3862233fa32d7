package dev.retrycensus.checker.source;

import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** A bean that one of Spring's XML files defines, with the texts that it is given. */
public final class XmlBean {
  private static final String SCHEMA = "http://www.springframework.org/schema/";

  private static final String SEPARATORS = "[,;\\s]+";

  /** In bytes. A larger file holds data, and nobody's beans. */
  private static final int LARGEST_FILE = 4 << 20;

  /**
   * Stands for a reference, a collection or a missing parent, so that no default takes its place.
   */
  private static final String NOT_READ = "#{not read}";

  /** A text, which may have placeholders, and where it stands. */
  public record Given(String text, String path, int line) {}

  private final String path;
  private final int line;
  private final String profile;
  private final List<String> names;
  private final @Nullable String className;
  private final @Nullable String parentName;
  private final boolean isAbstract;
  private @Nullable XmlBean parent;

  /** By relaxed name; an argument of the constructor also by its position. */
  private final Map<String, Given> properties = new HashMap<>();

  private final Map<String, Given> arguments = new HashMap<>();
  private int argumentCount;

  private XmlBean(String path, String profile, XMLStreamReader element) {
    this.path = path;
    this.profile = profile;
    names =
        Stream.of("id", "name")
            .map(key -> element.getAttributeValue("", key))
            .filter(Objects::nonNull)
            .flatMap(list -> Stream.of(list.split(SEPARATORS, -1)))
            .distinct()
            .toList();
    line = element.getLocation().getLineNumber();
    className = element.getAttributeValue("", "class");
    parentName = element.getAttributeValue("", "parent");
    isAbstract = "true".equals(element.getAttributeValue("", "abstract"));
    for (int i = 0; i < element.getAttributeCount(); i++) {
      String name = element.getAttributeLocalName(i).replaceFirst("-ref$", "");
      boolean isText = name.equals(element.getAttributeLocalName(i));
      Given given = new Given(isText ? element.getAttributeValue(i) : NOT_READ, path, line);
      if ((SCHEMA + "p").equals(element.getAttributeNamespace(i))) {
        properties.put(Configuration.relaxed(name), given);
      } else if ((SCHEMA + "c").equals(element.getAttributeNamespace(i))) {
        arguments.put(Configuration.relaxed(name), given);
        argumentCount++;
      }
    }
  }

  /** Those of the production files that are made, and that are given some text. */
  static List<XmlBean> in(SourceTree tree) {
    List<XmlBean> all = new ArrayList<>();
    for (SourceFile file : tree.files(SourceFile.Role.PRODUCTION, Language.OTHER)) {
      boolean isXml = file.path().endsWith(".xml") && file.size() <= LARGEST_FILE;
      String text = isXml ? file.read().toString() : "";
      if (text.contains("www.springframework.org")) {
        all.addAll(read(file.path(), text));
      }
    }
    Map<String, List<XmlBean>> byName = new HashMap<>();
    all.forEach(
        bean ->
            bean.names.forEach(
                name -> byName.computeIfAbsent(name, key -> new ArrayList<>()).add(bean)));
    all.forEach(bean -> bean.takeParentAmong(byName.getOrDefault(bean.parentName, List.of())));
    all.removeIf(
        bean -> bean.isAbstract || bean.ancestry().stream().allMatch(XmlBean::isGivenNothing));
    return all;
  }

  /** The one of its own profile, file or tree, if there is only one. */
  private void takeParentAmong(List<XmlBean> named) {
    parent =
        Stream.<Predicate<XmlBean>>of(
                other -> other.path.equals(path) && other.profile.equals(profile),
                other -> other.path.equals(path),
                other -> true)
            .map(isNear -> named.stream().filter(isNear).toList())
            .filter(near -> !near.isEmpty())
            .findFirst()
            .filter(near -> near.size() == 1 && !near.get(0).ancestry().contains(this))
            .map(near -> near.get(0))
            .orElse(null);
  }

  private boolean isGivenNothing() {
    return properties.isEmpty() && arguments.isEmpty() && !lacksParent();
  }

  private boolean lacksParent() {
    return parentName != null && parent == null;
  }

  /** With {@code $} before the name of a nested class; empty if the tree does not say. */
  public Optional<String> className() {
    return ancestry().stream().map(bean -> bean.className).filter(Objects::nonNull).findFirst();
  }

  public String place() {
    return path + ":" + line;
  }

  public Optional<Given> property(String name) {
    return ancestry().stream()
        .map(
            bean ->
                bean.properties.getOrDefault(
                    Configuration.relaxed(name),
                    bean.lacksParent() ? new Given(NOT_READ, bean.path, bean.line) : null))
        .filter(Objects::nonNull)
        .findFirst();
  }

  public Optional<Given> argument(String name, int position) {
    return ancestry().stream()
        .map(
            bean ->
                bean.arguments.getOrDefault(
                    Configuration.relaxed(name), bean.arguments.get("" + position)))
        .filter(Objects::nonNull)
        .findFirst();
  }

  public int argumentCount() {
    return ancestry().stream().mapToInt(bean -> bean.argumentCount).max().orElseThrow();
  }

  private List<XmlBean> ancestry() {
    List<XmlBean> all = new ArrayList<>();
    for (XmlBean bean = this; bean != null; bean = bean.parent) {
      all.add(bean);
    }
    return all;
  }

  /** An element that is being read. {@code values} takes the text that is nested in it. */
  private record Open(@Nullable XmlBean bean, @Nullable Map<String, Given> values, String key) {
    static final Open OTHER = new Open(null, null, "");
  }

  private static List<XmlBean> read(String path, String text) {
    List<XmlBean> all = new ArrayList<>();
    Deque<String> profiles = new ArrayDeque<>(List.of(""));
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    Deque<Open> open = new ArrayDeque<>(List.of(Open.OTHER));
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(new StringReader(text));
      while (xml.hasNext()) {
        int event = xml.next();
        Open outer = open.element();
        if (xml.hasName() && xml.getLocalName().equals("beans")) {
          if (xml.isStartElement()) {
            profiles.push(
                Objects.requireNonNullElse(
                    xml.getAttributeValue("", "profile"), profiles.element()));
          } else {
            profiles.pop();
          }
        } else if (event == XMLStreamConstants.END_ELEMENT) {
          open.pop();
        } else if (xml.isStartElement() && xml.getLocalName().equals("bean")) {
          XmlBean bean = new XmlBean(path, profiles.element(), xml);
          all.add(bean);
          open.push(new Open(bean, null, ""));
        } else if (xml.isStartElement()
            && xml.getLocalName().equals("value")
            && outer.values() != null) {
          int line = xml.getLocation().getLineNumber();
          outer.values().put(outer.key(), new Given(xml.getElementText().strip(), path, line));
        } else if (xml.isStartElement()) {
          open.push(outer.bean() == null ? Open.OTHER : outer.bean().open(xml));
        }
      }
    } catch (XMLStreamException template) {
      // Spring could not load it either.
      return List.of();
    }
    all.removeIf(
        bean -> Stream.of(bean.profile.split(SEPARATORS, -1)).allMatch(Profiles::isForDevelopment));
    return all;
  }

  private Open open(XMLStreamReader element) {
    boolean isArgument = element.getLocalName().equals("constructor-arg");
    if (!isArgument && !element.getLocalName().equals("property")) {
      return Open.OTHER;
    }
    String name = element.getAttributeValue("", "name");
    String position =
        Objects.requireNonNullElse(element.getAttributeValue("", "index"), "" + argumentCount);
    argumentCount += isArgument ? 1 : 0;
    String key = name == null ? position : Configuration.relaxed(name);
    Map<String, Given> values = isArgument ? arguments : properties;
    String value = element.getAttributeValue("", "value");
    values.put(
        key,
        new Given(
            Objects.requireNonNullElse(value, NOT_READ),
            path,
            element.getLocation().getLineNumber()));
    return new Open(null, values, key);
  }
}
