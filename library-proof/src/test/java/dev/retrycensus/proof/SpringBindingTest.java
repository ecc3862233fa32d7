package dev.retrycensus.proof;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;

/** Starts Spring Boot on generated config files. {@code -Dbinding.samples} gives more of them. */
class SpringBindingTest {
  private static final String PACKAGED = "src/main/resources/";

  @TempDir Path root;

  private static Readers readers() {
    return new Readers(
            "java.time.*",
            "java.time.temporal.*",
            "java.util.*",
            "jakarta.annotation.*",
            "org.springframework.beans.factory.annotation.*",
            "org.springframework.boot.context.properties.*",
            "org.springframework.boot.context.properties.bind.*",
            "org.springframework.boot.convert.*",
            "org.springframework.context.annotation.*")
        .type(
            "Limits",
            """
            public class Limits {
              private long maxPause = 11;
              public long getMaxPause() { return maxPause; }
              public void setMaxPause(long maxPause) { this.maxPause = maxPause; }
            }
            """)
        .type(
            "Shop",
            """
            @ConfigurationProperties("shop")
            public class Shop {
              private final Limits stock = new Limits();
              private final Map<String, Limits> clients = new HashMap<>();
              private List<Long> pauses = List.of(12L);
              private long millis = 13;
              @DurationUnit(ChronoUnit.SECONDS) private Duration window = Duration.ofMillis(14);
              public Limits getStock() { return stock; }
              public Map<String, Limits> getClients() { return clients; }
              public List<Long> getPauses() { return pauses; }
              public void setPauses(List<Long> pauses) { this.pauses = pauses; }
              public void setMaxPause(long seconds) { millis = seconds * 1000; }
              public long millis() { return millis; }
              public Duration getWindow() { return window; }
              public void setWindow(Duration window) { this.window = window; }
            }
            """)
        .type(
            "Fixed",
            """
            @ConfigurationProperties("shop")
            public record Fixed(@DefaultValue("15") Duration window, @DefaultValue Stock stock) {
              public record Stock(@DefaultValue("16") long maxPause) {}
            }
            """)
        .type(
            "Beans",
            """
            @Configuration(proxyBeanMethods = false)
            @EnableConfigurationProperties({Shop.class, Fixed.class})
            public class Beans {
              @Bean @ConfigurationProperties("mail") Limits mail() { return new Limits(); }
              @Bean OnBeanMethod onBeanMethod() { return new OnBeanMethod(); }
            }
            """)
        .reader("KebabCase", "@Value(\"${shop.max-pause:21}\") long pause;", "pause")
        .reader("CamelCase", "@Value(\"${shop.maxPause:22}\") long pause;", "pause")
        .reader("Fallback", "@Value(\"${shop.none:${mail.max-pause:23}}0\") long pause;", "pause")
        .reader(
            "Arithmetic",
            "@Value(\"#{(${shop.max-pause:24} + ${mail.max-pause:1}) * 3 / 2}\") long pause;",
            "pause")
        .reader(
            "Setter",
            """
            long pause;
            @Value("${shop.max-pause:25}") void setPause(long pause) { this.pause = pause; }
            @PostConstruct void start() { pause = Math.max(pause, 500); }
            """,
            "pause")
        .reader("Time", "@Value(\"${shop.window:26}\") Duration pause;", "pause.toMillis()")
        .reader(
            "TimeWithUnit",
            "@Value(\"${shop.window:27}\") @DurationUnit(ChronoUnit.MINUTES) Duration pause;",
            "pause.toMillis()")
        .reader("Listed", "@Value(\"${shop.pauses:28,29}\") long[] all;", "all[all.length - 1]")
        .reader("Nested", "@Autowired Shop shop;", "shop.getStock().getMaxPause()")
        .reader("Converted", "@Autowired Shop shop;", "shop.millis()")
        .reader("BoundTime", "@Autowired Shop shop;", "shop.getWindow().toMillis()")
        .reader(
            "BoundList",
            "@Autowired Shop shop;",
            "shop.getPauses().get(shop.getPauses().size() - 1)")
        .reader("InMap", "@Autowired Shop shop;", "shop.getClients().get(\"north\").getMaxPause()")
        .reader(
            "InRecord", "@Autowired Fixed all;", "all.window().toMillis() + all.stock().maxPause()")
        .reader("OnBeanMethod", "@Value(\"${mail.max-pause:30}\") long pause;", "pause");
  }

  @TestFactory
  Stream<DynamicTest> theCheckerBindsAsSpringBootDoes() throws Exception {
    Readers readers = readers().compiledIn(root.resolve("classes"));
    return IntStream.range(0, Integer.getInteger("binding.samples", 16))
        .mapToObj(
            seed ->
                dynamicTest(
                    "seed " + seed,
                    () -> {
                      Path tree = root.resolve("tree" + seed);
                      Sample sample = new Sample(new Random(seed * 7919L));
                      readers.assertAgree(
                          tree,
                          sample.files,
                          sample.profiles,
                          (loader, classes, profile) -> start(tree, loader, classes, profile));
                    }));
  }

  private static List<Object> start(
      Path tree, ClassLoader loader, List<Class<?>> readers, String profile) throws Exception {
    // The tree stands for the working directory.
    DefaultResourceLoader resources =
        new DefaultResourceLoader(loader) {
          @Override
          public Resource getResource(String location) {
            return location.matches("file:(?!/).*")
                ? new FileSystemResource(tree + "/" + location.substring("file:".length()))
                : super.getResource(location);
          }
        };
    List<Class<?>> beans = new ArrayList<>(List.of(loader.loadClass("shop.Beans")));
    readers.stream().filter(type -> !type.getName().endsWith("OnBeanMethod")).forEach(beans::add);
    SpringApplication application = new SpringApplication(resources, beans.toArray(Class[]::new));
    application.setWebApplicationType(WebApplicationType.NONE);
    application.setBannerMode(Banner.Mode.OFF);
    application.setRegisterShutdownHook(false);
    String[] arguments =
        profile.isEmpty()
            ? new String[] {"--logging.level.root=off"}
            : new String[] {"--logging.level.root=off", "--spring.profiles.active=" + profile};
    try (ConfigurableApplicationContext context = application.run(arguments)) {
      return readers.stream().<Object>map(context::getBean).toList();
    }
  }

  /** Config files in every place and format, with profiles, groups, documents and imports. */
  private static final class Sample {
    final Map<String, String> files = new TreeMap<>();

    /** Those for production that the files name. */
    final Set<String> profiles = new TreeSet<>(Set.of(""));

    private final Random random;

    Sample(Random random) {
      this.random = random;
      boolean hasGroup = random.nextInt(3) == 0;
      String head = "shop.clients.north.max-pause=31\n";
      head += hasGroup ? "spring.profiles.group.prod=" + any("db,queue", "queue,db") + "\n" : "";
      head += any("", "", "", "spring.profiles.active=eu\n", "spring.profiles.include=all\n");
      head +=
          any(
              "",
              "spring.config.import=optional:classpath:tuning.yml\n",
              "spring.config.import=optional:tuning.yml,optional:file:./more.properties\n");
      List<String> suffixes = new ArrayList<>(List.of("", "", "", "-prod", "-eu", "-dev"));
      if (hasGroup) {
        profiles.add("prod");
        suffixes.addAll(List.of("-db", "-queue"));
      }
      if (head.contains("include")) {
        suffixes.add("-all");
      }
      if (head.contains("tuning")) {
        add(PACKAGED + "tuning.yml");
        if (random.nextBoolean()) {
          add(PACKAGED + "tuning-prod.yml");
        }
      }
      if (head.contains("more")) {
        add("more.properties");
      }
      add(PACKAGED + "application.properties");
      for (int count = 2 + random.nextInt(6); count > 0; count--) {
        add(
            any(PACKAGED, PACKAGED, PACKAGED + "config/", "", "config/")
                + "application"
                + any(suffixes.toArray(String[]::new))
                + any(".properties", ".yml", ".yaml"));
      }
      files.merge(PACKAGED + "application.properties", head, (rest, first) -> first + rest);
    }

    private void add(String path) {
      if (files.containsKey(path)) {
        return;
      }
      boolean isYaml = !path.endsWith(".properties");
      StringBuilder text = new StringBuilder(document(isYaml));
      while (!path.contains("-") && random.nextInt(3) == 0) {
        String condition = any("prod", "eu", "!prod", "prod | eu", "test", "");
        text.append(isYaml ? "---\n" : "#---\n");
        if (!condition.isEmpty()) {
          text.append("spring.config.activate.on-profile")
              .append(isYaml ? ": \"" + condition + "\"\n" : "=" + condition + "\n");
        }
        text.append(document(isYaml));
        Stream.of("prod", "eu").filter(condition::contains).forEach(profiles::add);
      }
      Stream.of("prod", "eu").filter(name -> path.contains("-" + name)).forEach(profiles::add);
      files.put(path, text.toString());
    }

    private String document(boolean isYaml) {
      String is = isYaml ? ": " : "=";
      StringBuilder text = new StringBuilder("port" + is + "80\n");
      for (String prefix : List.of("shop.", "shop.stock.", "shop.clients.north.", "mail.")) {
        if (random.nextInt(3) == 0) {
          String value = any(number(), number(), "${UNSET:" + number() + "}", "${port}");
          text.append(prefix + any("max-pause", "maxPause", "max_pause") + is + value + "\n");
        }
      }
      if (random.nextInt(3) == 0) {
        text.append(
            "shop.window" + is + any("%s", "%sms", "%ss", "PT%sS").formatted(number()) + "\n");
      }
      if (random.nextInt(3) == 0) {
        List<String> items = Stream.generate(this::number).limit(1 + random.nextInt(3)).toList();
        if (random.nextBoolean()) {
          text.append("shop.pauses" + is + String.join(",", items) + "\n");
        } else if (isYaml) {
          text.append("shop.pauses: " + items + "\n");
        } else {
          IntStream.range(0, items.size())
              .forEach(i -> text.append("shop.pauses[" + i + "]=" + items.get(i) + "\n"));
        }
      }
      return text.toString();
    }

    private String number() {
      return Integer.toString(100 + random.nextInt(900));
    }

    private String any(String... options) {
      return options[random.nextInt(options.length)];
    }
  }
}
