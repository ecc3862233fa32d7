<?xml version="1.0" encoding="UTF-8"?>
<!-- Every mode is stated, so that the archive does not depend on the builder's umask. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>dist</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>
  <files>
    <file>
      <source>../src/dist/bin/retry-census</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../src/dist/bin/retry-census.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0644</fileMode>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>${project.build.directory}/retry-census.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/retry-census.bash</source>
      <outputDirectory>completion</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>../registry/src/main/resources/dev/retrycensus/registry/retry-census.schema.json</source>
      <outputDirectory>schema</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>
</assembly>
