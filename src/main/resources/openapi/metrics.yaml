paths:
  /metrics:
    get:
      summary: This node's metrics. The configured metricsToken is accepted too
      responses:
        "200":
          description: Prometheus text
          content: {text/plain: {schema: {type: string}}}
