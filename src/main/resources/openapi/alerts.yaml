paths:
  /api/v1/alerts:
    get:
      summary: List alerts, newest first
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
        - {$ref: "#/components/parameters/group"}
        - {name: job, in: query, description: The id of a job or flow, schema: {type: integer}}
        - {name: state, in: query, schema: {enum: [open, resolved]}}
        - {name: kind, in: query, schema: {$ref: "#/components/schemas/AlertKind"}}
      responses:
        "200":
          description: A page of alerts
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/Alert"}}, next: {type: [string, "null"]}}}}}
  /api/v1/alerts/{id}:
    get:
      summary: Read an alert with the deliveries of its latest news
      responses:
        "200":
          description: The alert
          content: {application/json: {schema: {$ref: "#/components/schemas/Alert"}}}
  /api/v1/alerts/{id}/resolve:
    post:
      summary: End a failure, misfire or deadline alert without a message. The next occurrence opens a new one
      responses:
        "200":
          description: The alert
          content: {application/json: {schema: {$ref: "#/components/schemas/Alert"}}}
  /api/v1/alert-deliveries:
    get:
      summary: List alert messages, newest first
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
        - {name: channel, in: query, schema: {type: string}}
        - {name: state, in: query, schema: {enum: [pending, sent, failed]}}
      responses:
        "200":
          description: A page of deliveries
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/AlertDelivery"}}, next: {type: [string, "null"]}}}}}
  /api/v1/alert-channels:
    get:
      summary: List channels by name. Only administrators get more than name, type and failing
      responses:
        "200":
          description: All channels
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/AlertChannel"}}, next: {type: [string, "null"]}}}}}
    post:
      summary: Create a channel
      responses:
        "201":
          description: The channel
          content: {application/json: {schema: {$ref: "#/components/schemas/AlertChannel"}}}
  /api/v1/alert-channels/{name}:
    get:
      summary: Read a channel, with how its sends have gone
      responses:
        "200":
          description: The channel
          content: {application/json: {schema: {$ref: "#/components/schemas/AlertChannel"}}}
    put:
      summary: Replace a channel's settings. A url, secret or password that is left out is kept
      responses:
        "200":
          description: The channel
          content: {application/json: {schema: {$ref: "#/components/schemas/AlertChannel"}}}
    delete:
      summary: Delete a channel that no rules name
      responses:
        "204": {description: Deleted}
  /api/v1/alert-channels/{name}/test:
    post:
      summary: Send a test message, and wait for the outcome
      responses:
        "200":
          description: Whether it got through
          content: {application/json: {schema: {type: object, required: [delivered, error], additionalProperties: false, properties: {delivered: {type: boolean}, error: {type: [string, "null"]}}}}}
components:
  schemas:
    AlertKind: {enum: [failure, misfire, too_long, deadline, no_executor, approval, at_risk, calendar, clock, restore]}
    Alert:
      type: object
      description: A stretch of one kind of trouble. The reason and the run are those of its latest occurrence
      additionalProperties: false
      required: [id, kind, state, groupId, group, jobId, job, flow, count, reason, runId, runState, flowRunId, openedAt, lastAt, resolvedAt]
      properties:
        id: {type: integer}
        kind: {$ref: "#/components/schemas/AlertKind"}
        state: {enum: [open, resolved]}
        groupId: {type: integer, description: 0 for an alert about the whole installation}
        group: {type: string, description: Empty for an alert about the whole installation}
        jobId: {type: [integer, "null"], description: Null for an alert about the whole group}
        job: {type: [string, "null"]}
        flow: {type: boolean, description: Whether job and jobId are those of a flow}
        count: {type: integer}
        reason: {type: string}
        runId: {type: [integer, "null"]}
        runState: {type: [string, "null"]}
        flowRunId: {type: [integer, "null"]}
        openedAt: {$ref: "#/components/schemas/Instant"}
        lastAt: {$ref: "#/components/schemas/Instant"}
        resolvedAt: {$ref: "#/components/schemas/InstantOrNull"}
        deliveries: {type: array, description: Only when one alert is read, items: {$ref: "#/components/schemas/AlertDelivery"}}
    AlertDelivery:
      type: object
      additionalProperties: false
      required: [id, channel, recipient, state, attempts, error, createdAt, retryAt, endedAt]
      properties:
        id: {type: integer}
        channel: {type: string}
        recipient: {type: [string, "null"], description: The e-mail address}
        state: {enum: [pending, sent, failed]}
        attempts: {type: integer}
        error: {type: [string, "null"], description: Why the latest attempt failed}
        createdAt: {$ref: "#/components/schemas/Instant"}
        retryAt: {$ref: "#/components/schemas/InstantOrNull"}
        endedAt: {$ref: "#/components/schemas/InstantOrNull"}
        title: {type: string, description: Only in the list of deliveries}
        alerts: {type: integer, description: How many alerts it tells of. Only in the list of deliveries}
    AlertChannel:
      properties:
        origin: {type: string, readOnly: true, description: The scheme and host of url}
        signed: {type: boolean, readOnly: true}
        failing: {type: boolean, readOnly: true, description: Whether the latest send failed}
        pending: {type: integer, readOnly: true, description: Messages that wait}
        lastSentAt: {$ref: "#/components/schemas/InstantOrNull"}
        lastFailureAt: {$ref: "#/components/schemas/InstantOrNull"}
        lastFailure: {type: [string, "null"], readOnly: true}
