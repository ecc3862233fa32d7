import javax.xml.xpath.XPathFactory
import org.xml.sax.InputSource

plugins {
    `java-gradle-plugin`
    `maven-publish`
    signing
}

// Every version comes from the Maven build, so that the two cannot drift apart.
fun inPomIfAny(xpath: String): String? {
    val pom = file("../pom.xml").readText().replace(Regex(" xmlns=\"[^\"]*\""), "")
    return XPathFactory.newInstance().newXPath().evaluate(xpath, InputSource(pom.reader())).ifEmpty { null }
}

fun inPom(xpath: String) = inPomIfAny(xpath) ?: error("../pom.xml has no $xpath")

fun toolVersion(name: String) = inPom("/project/properties/$name.version")

fun libraryVersion(artifact: String) = inPom("//dependency[artifactId='$artifact']/version")

group = inPom("/project/groupId")
version = inPom("/project/version")

description = "Keeps a census of the retries in Java code, and fails the build on drift."

gradlePlugin {
    website = inPomIfAny("/project/url")
    vcsUrl = inPomIfAny("/project/scm/url")
    plugins.create("retryCensus") {
        id = "dev.retrycensus"
        implementationClass = "dev.retrycensus.gradle.RetryCensusPlugin"
        displayName = "retry-census"
        description = project.description
        tags = listOf("retry", "backoff", "lint", "static-analysis")
    }
}

java {
    withSourcesJar()
    withJavadocJar()
}

tasks.javadoc { (options as CoreJavadocOptions).addBooleanOption("Xdoclint:none", true) }

// What is the owner's to choose is set once, in ../pom.xml; see docs/releasing.md.
publishing.publications.withType<MavenPublication>().configureEach {
    pom {
        name = "retry-census Gradle plugin"
        description = project.description
        url = inPomIfAny("/project/url")
        inPomIfAny("/project/licenses/license/name")?.let { chosen ->
            licenses { license { name = chosen; url = inPomIfAny("/project/licenses/license/url") } }
        }
        inPomIfAny("/project/developers/developer/name")?.let { chosen ->
            developers { developer { name = chosen } }
        }
        inPomIfAny("/project/scm/url")?.let { chosen ->
            scm { url = chosen; connection = inPomIfAny("/project/scm/connection") }
        }
    }
}

providers.gradleProperty("releaseRepository").orNull?.let { address ->
    publishing.repositories.maven {
        name = "release"
        url = uri(address)
        if (url.scheme != "file") credentials(PasswordCredentials::class)
    }
}

if (providers.gradleProperty("sign").isPresent) {
    signing {
        useGpgCmd()
        sign(publishing.publications)
    }
}

repositories { mavenCentral() }

val formatter = configurations.create("formatter")

dependencies {
    compileOnly("org.jspecify:jspecify:${libraryVersion("jspecify")}")
    annotationProcessor("com.google.errorprone:error_prone_core:${toolVersion("error-prone")}")
    annotationProcessor("com.uber.nullaway:nullaway:${toolVersion("nullaway")}")
    testAnnotationProcessor("com.google.errorprone:error_prone_core:${toolVersion("error-prone")}")
    formatter("com.google.googlejavaformat:google-java-format:${toolVersion("google-java-format")}")

    testImplementation(platform("org.junit:junit-bom:${libraryVersion("junit-bom")}"))
    testImplementation("org.junit.jupiter:junit-jupiter")
    testImplementation("org.assertj:assertj-core:${libraryVersion("assertj-core")}")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

// The checker travels as a resource, so none of its libraries reaches a build's classpath.
tasks.processResources {
    val checker = file("../checker/target/retry-census.jar")
    inputs.file(checker).withPropertyName("jarOfTheMavenBuild") // from() would pass over a missing file.
    from(checker) { into("dev/retrycensus/gradle") }
}

val javacInternals = file("../.mvn/jvm.config").readLines().map { it.replace(' ', '=') }

tasks.withType<JavaCompile>().configureEach {
    options.release = inPom("/project/properties/maven.compiler.release").toInt()
    options.encoding = "UTF-8"
    options.isFork = true
    options.forkOptions.jvmArgs = javacInternals
    options.compilerArgs.addAll(listOf("-Werror", "-XDcompilePolicy=simple", "--should-stop=ifError=FLOW"))
}

tasks.compileJava {
    options.compilerArgs.add("-Xlint:all")
    options.compilerArgs.add(
        "-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.retrycensus" +
            // These two hold for Guice. Gradle generates a subclass of each task, and injects into that.
            " -Xep:InjectOnConstructorOfAbstractClass:OFF -Xep:JavaxInjectOnAbstractMethod:OFF"
    )
}

tasks.compileTestJava { options.compilerArgs.add("-Xplugin:ErrorProne") }

fun formatTask(name: String, vararg mode: String) = tasks.register<JavaExec>(name) {
    classpath = formatter
    mainClass = "com.google.googlejavaformat.java.Main"
    jvmArgs(javacInternals)
    args(*mode, "--skip-reflowing-long-strings")
    args(fileTree("src") { include("**/*.java") }.files)
}

formatTask("format", "--replace")
val checkFormat = formatTask("checkFormat", "--dry-run", "--set-exit-if-changed")
tasks.check { dependsOn(checkFormat) }

// The builds under test find the plugin as a user's build does: by its id, in a repository.
val testRepository = layout.buildDirectory.dir("test-repository")

publishing.repositories.maven {
    name = "test"
    url = uri(testRepository)
}

tasks.test {
    useJUnitPlatform()
    dependsOn("publishAllPublicationsToTestRepository")
    inputs.files(tasks.jar)
    systemProperty("test.repository", testRepository.get().asFile.toURI())
    systemProperty("plugin.version", version)
    testLogging.exceptionFormat = org.gradle.api.tasks.testing.logging.TestExceptionFormat.FULL
}
