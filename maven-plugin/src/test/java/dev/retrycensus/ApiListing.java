package dev.retrycensus;

import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.retrycensus.checker.review.SyncRequest;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a user's code can rely on, one fact to a line, so that an addition changes no other line.
 * Each line starts with its type.
 */
record ApiListing(List<String> lines) {
  private static final String OPEN = " can be implemented";
  private static final String REQUIRES = " requires ";

  /** The types that docs/java-api.md names, and the public ones of the two libraries. */
  static ApiListing ofThisBuild() throws IOException {
    Set<String> documented = JavaApiTest.documented();
    return of(
        ArchitectureTest.PRODUCT.stream()
            .filter(
                type -> documented.contains(type.getName().replace('$', '.')) || inLibrary(type))
            .<Class<?>>map(JavaClass::reflect)
            .filter(ApiListing::isVisible)
            .toList());
  }

  static ApiListing of(Collection<Class<?>> types) {
    return new ApiListing(
        types.stream()
            .flatMap(type -> facts(type).stream().map(fact -> type.getName() + fact))
            .distinct()
            .sorted()
            .toList());
  }

  /** How a later listing breaks code that was written against this one. */
  List<String> brokenBy(ApiListing later) {
    List<String> breaks = new ArrayList<>();
    for (String line : lines) {
      if (!line.contains(REQUIRES) && !later.lines.contains(line)) {
        breaks.add("gone: " + line);
      }
    }
    for (String line : later.lines) {
      String type = line.substring(0, line.indexOf(' '));
      if (line.contains(REQUIRES) && lines.contains(type + OPEN) && !lines.contains(line)) {
        breaks.add("new: " + line);
      }
    }
    return breaks;
  }

  private static boolean inLibrary(JavaClass type) {
    String name = type.getPackageName() + ".";
    return name.matches("dev\\.retrycensus\\.(model|conformance)\\..*")
        && !name.contains(".internal.");
  }

  private static boolean isVisible(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return Modifier.isPublic(type.getModifiers()) && (outer == null || isVisible(outer));
  }

  private static List<String> facts(Class<?> type) {
    List<String> facts = new ArrayList<>();
    facts.add(" is " + kind(type));
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .filter(parent -> !parent.equals(Object.class))
        .forEach(parent -> facts.add(" extends " + parent.getTypeName()));
    for (Field field : type.getFields()) {
      facts.add(has(field, field.getGenericType()) + field.getName());
    }
    if (mayBeConstructed(type)) {
      for (Constructor<?> constructor : type.getConstructors()) {
        facts.add(" has new" + parameters(constructor));
      }
    }
    boolean open = !Modifier.isFinal(type.getModifiers()) && !type.isSealed();
    if (open) {
      facts.add(OPEN);
    }
    for (Method method : type.getMethods()) {
      String signature = method.getName() + parameters(method);
      if (isOwn(method)) {
        facts.add(has(method, method.getGenericReturnType()) + signature);
      }
      if (open && Modifier.isAbstract(method.getModifiers())) {
        facts.add(REQUIRES + signature);
      }
    }
    return facts;
  }

  private static String kind(Class<?> type) {
    if (type.isInterface()) {
      return "an interface";
    }
    return Modifier.isAbstract(type.getModifiers()) ? "an abstract class" : "a class";
  }

  /** The checker's records may gain components, so users construct only the one they pass in. */
  private static boolean mayBeConstructed(Class<?> type) {
    return !type.isRecord()
        || !type.getName().startsWith("dev.retrycensus.checker.")
        || type == SyncRequest.class;
  }

  /** Whether it is more than what the type has from the JDK in any case. */
  private static boolean isOwn(Method method) {
    return method.getDeclaringClass().getName().startsWith("dev.retrycensus.")
        && !method.isSynthetic()
        && !Set.of("equals", "hashCode", "toString").contains(method.getName());
  }

  private static String has(Member member, Type type) {
    String start = Modifier.isStatic(member.getModifiers()) ? " has static " : " has ";
    return start + type.getTypeName() + " ";
  }

  private static String parameters(Executable member) {
    Type[] thrown = member.getGenericExceptionTypes();
    return "("
        + names(member.getGenericParameterTypes())
        + (member.isVarArgs() ? "...)" : ")")
        + (thrown.length == 0 ? "" : " throws " + names(thrown));
  }

  private static String names(Type[] types) {
    return Stream.of(types).map(Type::getTypeName).collect(joining(", "));
  }
}
