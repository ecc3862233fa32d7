package dev.retrycensus.proof;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs SmallRye Config on generated .properties files, with Quarkus's default profile and its
 * converter of durations. The test stands in for CDI, which only puts the values into the fields.
 */
class SmallRyeBindingTest {
  private static final String PACKAGED = "src/main/resources/";

  @TempDir Path root;

  private static Readers readers() {
    String property = "@ConfigProperty(name = \"%s\", defaultValue = \"%s\") public %s pause;";
    return new Readers(
            "java.time.*",
            "java.util.*",
            "io.smallrye.config.*",
            "org.eclipse.microprofile.config.Config",
            "org.eclipse.microprofile.config.inject.ConfigProperty")
        .type(
            "Shop",
            """
            @ConfigMapping(prefix = "shop")
            public interface Shop {
              @WithDefault("11") Duration window();
              @WithName("max-pause") Optional<Long> most();
              @WithDefault("12,13") List<Long> pauses();
              Stock stock();
              interface Stock { @WithDefault("14") long maxPause(); }
            }
            """)
        .reader("KebabCase", property.formatted("shop.max-pause", 21, "long"), "pause")
        .reader("CamelCase", property.formatted("shop.maxPause", 22, "long"), "pause")
        .reader("Time", property.formatted("shop.window", 23, "Duration"), "pause.toMillis()")
        .reader(
            "LookedUp",
            "public Config config;",
            "config.getOptionalValue(\"shop.stock.max-pause\", Long.class).orElse(24L)")
        .reader("MappedTime", "public Shop shop;", "shop.window().toMillis()")
        .reader("MappedOptional", "public Shop shop;", "shop.most().orElse(25L)")
        .reader("MappedList", "public Shop shop;", "shop.pauses().get(shop.pauses().size() - 1)")
        .reader("MappedGroup", "public Shop shop;", "shop.stock().maxPause()");
  }

  @TestFactory
  Stream<DynamicTest> theCheckerBindsAsSmallRyeConfigDoes() throws Exception {
    Readers readers = readers().compiledIn(root.resolve("classes"));
    return IntStream.range(0, Integer.getInteger("binding.samples", 16))
        .mapToObj(
            seed ->
                dynamicTest(
                    "seed " + seed,
                    () -> {
                      Path tree = root.resolve("tree" + seed);
                      Map<String, String> files = files(new Random(seed * 7919L));
                      Set<String> profiles = new TreeSet<>(Set.of("prod"));
                      if (files.toString().contains("eu.")) {
                        profiles.add("eu");
                      }
                      readers.assertAgree(
                          tree,
                          files,
                          profiles,
                          (loader, classes, profile) -> start(tree, loader, classes, profile));
                    }));
  }

  private static List<Object> start(
      Path tree, ClassLoader loader, List<Class<?>> readers, String profile) throws Exception {
    Class<?> mapping = loader.loadClass("shop.Shop");
    String directory = System.setProperty("user.dir", tree.toString());
    SmallRyeConfig config;
    try {
      config =
          new SmallRyeConfigBuilder()
              .forClassLoader(loader)
              .addDefaultSources()
              .addDefaultInterceptors()
              .withProfile(profile)
              .withConverter(Duration.class, 200, new DurationConverter())
              .withMapping(mapping)
              .withValidateUnknown(false)
              .build();
    } finally {
      System.setProperty("user.dir", directory);
    }
    List<Object> all = new ArrayList<>();
    for (Class<?> type : readers) {
      Object reader = type.getConstructor().newInstance();
      Field field = type.getFields()[0];
      ConfigProperty property = field.getAnnotation(ConfigProperty.class);
      if (property == null) {
        field.set(reader, field.getType() == mapping ? config.getConfigMapping(mapping) : config);
      } else {
        String text =
            config.getOptionalValue(property.name(), String.class).orElse(property.defaultValue());
        field.set(reader, config.requireConverter(field.getType()).convert(text));
      }
      all.add(reader);
    }
    return all;
  }

  private static Map<String, String> files(Random random) {
    Map<String, String> files = new TreeMap<>();
    files.put("pom.xml", "<project><groupId>io.quarkus</groupId></project>");
    for (String base :
        List.of(
            PACKAGED + "META-INF/microprofile-config",
            PACKAGED + "application",
            "config/application")) {
      if (random.nextInt(4) > 0) {
        files.put(
            base + ".properties", settings(random, "", "", "%prod.", "%eu.", "%dev.", "%prod,eu."));
        for (String profile : List.of("prod", "eu", "test")) {
          if (random.nextInt(3) == 0) {
            files.put(base + "-" + profile + ".properties", settings(random, ""));
          }
        }
      }
    }
    return files;
  }

  private static String settings(Random random, String... profiles) {
    Map<String, String> lines = new TreeMap<>(Map.of("port", "80"));
    for (int count = random.nextInt(8); count > 0; count--) {
      String key = any(random, "max-pause", "maxPause", "stock.max-pause", "window", "pauses");
      String value =
          switch (key) {
            case "window" -> any(random, "%d", "%dms", "%ds", "1m%ds", "PT%dS");
            case "pauses" -> any(random, "%d", "1,%d");
            default -> any(random, "%d", "${UNSET:%d}", "${port}");
          };
      lines.put(any(random, profiles) + "shop." + key, value.formatted(100 + random.nextInt(900)));
    }
    StringBuilder text = new StringBuilder();
    lines.forEach((key, value) -> text.append(key).append('=').append(value).append('\n'));
    return text.toString();
  }

  private static String any(Random random, String... options) {
    return options[random.nextInt(options.length)];
  }
}
