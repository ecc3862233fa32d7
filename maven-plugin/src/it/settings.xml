<!-- What the test repository lacks, such as imported POMs, is read from the outer build's. -->
<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0">
  <mirrors>
    <mirror>
      <id>outer-build</id>
      <url>${env.OUTER_REPOSITORY}</url>
      <mirrorOf>*</mirrorOf>
    </mirror>
  </mirrors>
</settings>
