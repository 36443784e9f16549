<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder class="ch.qos.logback.core.encoder.LayoutWrappingEncoder">
      <charset>UTF-8</charset>
      <layout class="io.carillon.server.logging.LogLine"/>
    </encoder>
  </appender>

  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
  <logger name="io.carillon" level="INFO"/>
  <!-- Netty warns on a host that has only loopback, although the random id that it then uses is as good. -->
  <logger name="io.netty.util.internal.MacAddressUtil" level="ERROR"/>
  <!-- Vert.x binds a port just before it can take connections. One that comes between is closed, with a warning. -->
  <logger name="io.netty.bootstrap.ServerBootstrap" level="ERROR"/>
  <!-- Flyway logs what it then throws, and the command reports that in one line. -->
  <logger name="org.flywaydb" level="OFF"/>
</configuration>
