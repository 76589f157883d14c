- name: java/artifacts-upgraded-by-a-parents-property-and-removed
  why: The module's own POM is not touched by the upgrade. The catalogue's entry stays, and supplies nothing.
  base:
    pom.xml: "<project><properties><lang.version>3.1</lang.version></properties></project>"
    app/pom.xml: |
      <project xmlns="http://example.org/POM"><dependencies><dependency>
        <groupId>org.apache.commons</groupId><artifactId>commons-lang3</artifactId><version>${lang.version}</version>
      </dependency></dependencies></project>
    app/src/main/java/Cell.java: |
      import org.apache.commons.lang3.StringUtils;
      class Cell { String pad() { return StringUtils.leftPad("a", 4); } }
    tool/gradle/libs.versions.toml: "[libraries]\ngoogle-gson = 'com.google.code.gson:gson:2.10'\n"
    tool/build.gradle: "dependencies { implementation libs.google.gson }\n"
    tool/src/main/java/Dump.java: |
      import com.google.gson.Gson;
      class Dump { String of() { return new Gson().toJson(1); } }
  head:
    pom.xml: "<project><properties><lang.version>4.0</lang.version></properties></project>"
    tool/build.gradle: "dependencies { }\n"
  reaches: {app/src/main/java/Cell.java::Cell.pad: 1}
  broken: {}
  suspect: {tool/src/main/java/Dump.java:1: removed-dependency}
