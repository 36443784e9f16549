openapi: 3.1.0
info: {title: Carillon, version: "1", description: The JSON API of a Carillon node.}
security: [{token: []}]
paths:
  /api/v1/openapi.json:
    get:
      summary: This document
      responses:
        "200":
          description: The document
          content: {application/json: {schema: {type: object}}}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    cursor: {name: cursor, in: query, description: The next of the page before, schema: {type: string}}
    group: {name: group, in: query, schema: {type: string}}
    from: {name: from, in: query, description: Inclusive, schema: {$ref: "#/components/schemas/Instant"}}
    to: {name: to, in: query, description: Exclusive, schema: {$ref: "#/components/schemas/Instant"}}
  responses:
    Problem:
      description: A refusal or a failure, as in RFC 9457
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
  schemas:
    Instant: {type: string, format: date-time}
    InstantOrNull: {type: [string, "null"], format: date-time}
    Duration: {type: string, examples: [500ms, 10s, 5m, 1h30m, 7d]}
    Problem:
      type: object
      additionalProperties: false
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        choices: {type: array, items: {type: string}, description: Values of the field that would settle the refusal}
        field: {type: string, description: "The path of the value at fault, such as [3].schedule.cron"}
