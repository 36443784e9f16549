<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%level %X{carillon.job} %X{carillon.run} %msg%n</pattern></encoder>
  </appender>
  <appender name="run" class="io.carillon.executor.logback.RunLogAppender"/>
  <root level="info">
    <appender-ref ref="console"/>
    <appender-ref ref="run"/>
  </root>
</configuration>
