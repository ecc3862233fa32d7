package dev.retrycensus.checker.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.retrycensus.model.RetryAfter;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles sources in memory. They see the model and the test classes. */
public final class Javac {
  private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

  private Javac() {}

  /**
   * Fails with the compiler's messages.
   *
   * @param sources by the qualified names of their classes
   */
  public static Javac compile(Map<String, String> sources) {
    Javac result = new Javac();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StringWriter messages = new StringWriter();
    String classPath = location(RetryAfter.class) + File.pathSeparator + location(Javac.class);
    List<JavaFileObject> files =
        sources.entrySet().stream().map(one -> source(one.getKey(), one.getValue())).toList();
    try (JavaFileManager manager =
        result.collecting(compiler.getStandardFileManager(null, null, UTF_8))) {
      List<String> options = List.of("-proc:none", "-XDstringConcat=inline", "-cp", classPath);
      if (!compiler.getTask(messages, manager, null, options, null, files).call()) {
        throw new AssertionError(messages.toString());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return result;
  }

  /** A new loader, in which the compiled classes have fresh static state. */
  public ClassLoader newLoader() {
    return new ClassLoader(Javac.class.getClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!classes.containsKey(name)) {
          throw new ClassNotFoundException(name);
        }
        byte[] code = classes.get(name).toByteArray();
        return defineClass(name, code, 0, code.length);
      }
    };
  }

  private JavaFileManager collecting(JavaFileManager standard) {
    return new ForwardingJavaFileManager<>(standard) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(uri(name, kind), kind) {
          @Override
          public OutputStream openOutputStream() {
            return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
          }
        };
      }
    };
  }

  private static JavaFileObject source(String name, String text) {
    JavaFileObject.Kind kind = JavaFileObject.Kind.SOURCE;
    return new SimpleJavaFileObject(uri(name, kind), kind) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }
    };
  }

  private static URI uri(String className, JavaFileObject.Kind kind) {
    return URI.create("memory:///" + className.replace('.', '/') + kind.extension);
  }

  private static Path location(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
