package dev.retrycensus.checker.builtins;

import dev.retrycensus.checker.ir.Declaration;
import dev.retrycensus.checker.ir.DeclaredSettings;
import dev.retrycensus.checker.ir.DeclaredSettings.Annotated;
import dev.retrycensus.checker.ir.DeclaredSettings.TypeUse;
import dev.retrycensus.checker.ir.Procedure;
import dev.retrycensus.checker.ir.Program;
import dev.retrycensus.checker.ir.Span;
import dev.retrycensus.checker.ir.Type;
import dev.retrycensus.checker.source.Configuration;
import dev.retrycensus.checker.source.XmlBean;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The classes that a framework binds to config files, and the prefixes under which it does. */
public final class BoundTypes {
  private static final Set<String> ANNOTATIONS =
      Set.of(
          "ConfigurationProperties", "EachProperty", "ConfigMapping", "ConfigProperties", "Binder");

  private static final String JSON_PROPERTY = "JsonProperty";

  /** Stands for each key of a map, or each index of a list. */
  private static final String ANY = "*";

  /**
   * Where an object is bound.
   *
   * @param root the annotation that it goes back to
   * @param holder the field or the accessor that has it, unless it is the root's own object
   * @param bean null unless an XML file makes it, and gives it its values in the place of any key
   */
  public record Place(
      String prefix,
      Type type,
      Annotated root,
      @Nullable Declaration holder,
      @Nullable XmlBean bean) {
    public Place child(String name, Type inner, @Nullable Declaration by) {
      return new Place(keyOf(renamed(name, by)), inner, root, by, null);
    }

    /** For people. */
    public String name() {
      return bean == null ? "under " + prefix : "as the bean at " + bean.place();
    }

    /** Jackson takes a property's name from its field, its accessors or its parameter alike. */
    private String renamed(String path, @Nullable Declaration by) {
      if (by == null || !root.annotation().name().equals(DeclaredSettings.BY_JACKSON)) {
        return path;
      }
      String name = nameOf(by);
      return Stream.of(List.of(by), type.properties(), type.annotatedWith(JSON_PROPERTY))
          .<Declaration>flatMap(List::stream)
          .filter(member -> nameOf(member).equals(name) && path.startsWith(name))
          .flatMap(
              member ->
                  member.annotation(JSON_PROPERTY).flatMap(one -> one.attribute("value")).stream())
          .findFirst()
          .map(other -> other + path.substring(name.length()))
          .orElse(path);
    }

    public String keyOf(String name) {
      return prefix.isEmpty() || name.isEmpty() ? prefix + name : prefix + "." + name;
    }

    public Span near() {
      return root.annotation().span();
    }

    /** The method that makes the object, if one does. */
    public Optional<Procedure> factory() {
      return Optional.ofNullable(holder == null ? root.method() : null);
    }

    boolean isMapping() {
      return root.annotation().name().equals("ConfigMapping");
    }
  }

  private final Program program;
  private final Configuration configuration;
  private final Map<Type, List<Place>> known = new HashMap<>();
  private @Nullable List<Place> all;

  public BoundTypes(Program program, Configuration configuration) {
    this.program = program;
    this.configuration = configuration;
  }

  /** Whether the annotation does no more than name a property that the files are read for. */
  public boolean onlyNames(Declaration.Annotation annotation, Type owner) {
    return annotation.name().equals(JSON_PROPERTY) && !of(owner, annotation.span()).isEmpty();
  }

  /** Those of the type, and of the types below it. {@code near} is any code of the tree. */
  public List<Place> of(Type type, Span near) {
    return known.computeIfAbsent(
        type,
        key ->
            all(near).stream()
                .filter(place -> place.type().isA(type))
                .flatMap(this::expanded)
                .toList());
  }

  /** That of a bean method's result, if the method has an annotation that binds it. */
  public Optional<Place> madeBy(Procedure method) {
    return all(method.span()).stream()
        .filter(place -> place.factory().equals(Optional.of(method)))
        .findFirst();
  }

  /** SmallRye Config gives the default of a mapping's accessor to whoever asks for its key. */
  Optional<Declaration.Annotation> mappedDefault(String key, Span near) {
    return all(near).stream()
        .filter(place -> place.isMapping() && key.startsWith(place.prefix()))
        .flatMap(
            place ->
                place.type().properties().stream()
                    .filter(accessor -> place.keyOf(nameOf(accessor)).equals(key)))
        .flatMap(accessor -> accessor.annotation("WithDefault").stream())
        .findFirst();
  }

  private List<Place> all(Span near) {
    if (all == null) {
      List<Place> found = new ArrayList<>();
      for (Annotated root : program.settings().annotated(ANNOTATIONS, near)) {
        descend(
            new Place(prefixOf(root.annotation(), root.type()), root.type(), root, null, null),
            List.of(),
            found);
      }
      for (XmlBean bean : configuration.xmlBeans()) {
        bean.className()
            .flatMap(name -> program.settings().classNamed(name, near))
            .ifPresent(root -> found.add(new Place("", root.type(), root, null, bean)));
      }
      all = found;
    }
    return all;
  }

  /** The name under which a field, a parameter or an accessor is bound. */
  public static String nameOf(Declaration member) {
    return Stream.of("WithName", "Name", "ConfigProperty")
        .flatMap(annotation -> member.annotation(annotation).stream())
        .flatMap(one -> one.attribute("value").or(() -> one.attribute("name")).stream())
        .findFirst()
        .orElseGet(
            () ->
                member.annotation("WithParentName").isPresent()
                    ? ""
                    : kebabCase(
                        member instanceof Procedure
                            ? Vocabulary.property(member.name())
                            : member.name()));
  }

  /** Whether it has settings of its own, and is not one. */
  public static boolean isGroup(Type type) {
    return type.hasSource()
        && !type.lineage().contains("Enum")
        && type.fields().stream().noneMatch(field -> field.ordinal().isPresent());
  }

  private static String kebabCase(String name) {
    return name.replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-")
        .toLowerCase(Locale.ROOT);
  }

  /** Micronaut puts a nested class's prefix below that of its outer class. */
  private String prefixOf(Declaration.Annotation annotation, Type type) {
    String own =
        annotation.attribute("prefix").or(() -> annotation.attribute("value")).orElse("")
            + (annotation.name().equals("EachProperty") ? "." + ANY : "");
    return type.outer()
        .filter(any -> program.refersTo(annotation.span(), "io.micronaut"))
        .flatMap(
            outer ->
                outer.annotations().stream()
                    .filter(one -> ANNOTATIONS.contains(one.name()))
                    .findFirst()
                    .map(one -> prefixOf(one, outer) + "." + own))
        .orElse(own);
  }

  private void descend(Place place, List<Type> above, List<Place> found) {
    if (!isGroup(place.type()) || above.contains(place.type())) {
      return;
    }
    found.add(place);
    List<Type> path = Stream.concat(above.stream(), Stream.of(place.type())).toList();
    for (Declaration member : place.type().properties()) {
      if (Stream.of("Autowired", "Inject", "Resource")
          .allMatch(name -> member.annotation(name).isEmpty())) {
        String name = nameOf(member);
        TypeUse use = program.settings().typeOf(member);
        for (;
            !use.arguments().isEmpty() && !use.type().hasSource();
            use = use.arguments().get(use.arguments().size() - 1)) {
          name += use.type().name().equals("Optional") ? "" : name.isEmpty() ? ANY : "." + ANY;
        }
        descend(place.child(name, use.type(), member), path, found);
      }
    }
  }

  private Stream<Place> expanded(Place place) {
    int any = place.prefix().indexOf("." + ANY);
    if (any < 0) {
      return Stream.of(place);
    }
    String head = place.prefix().substring(0, any);
    List<String> names = configuration.namesUnder(head, place.near().path());
    // A file that cannot be parsed is taken to have any index, so what it may set below that is
    // unknown.
    boolean isUnparsed = configuration.unparsedUnder(head, place.near().path()).isPresent();
    return Stream.concat(
            names.stream().filter(name -> !name.startsWith(ANY)),
            Stream.of("0").filter(name -> isUnparsed))
        .flatMap(
            name ->
                expanded(
                    new Place(
                        head + "." + name + place.prefix().substring(any + 2),
                        place.type(),
                        place.root(),
                        place.holder(),
                        null)));
  }
}
