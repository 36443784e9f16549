<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>example</groupId>
    <artifactId>hosts</artifactId>
    <version>0</version>
  </parent>
  <artifactId>vertx5</artifactId>

  <dependencies>
    <dependency>
      <groupId>io.carillon</groupId>
      <artifactId>carillon</artifactId>
      <version>${carillon.version}</version>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <version>1.5.18</version>
    </dependency>
  </dependencies>
</project>
