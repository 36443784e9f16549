paths:
  /api/v1/groups:
    get:
      summary: List groups by name
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: A page of groups
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/Group"}}, next: {type: [string, "null"]}}}}}
    post:
      summary: Create a group
      responses:
        "201":
          description: The group with its token
          content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}
  /api/v1/groups/{name}:
    get:
      summary: Read a group with its live executors
      responses:
        "200":
          description: The group
          content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}
    put:
      summary: Replace a group's settings
      responses:
        "200":
          description: The group
          content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}
    delete:
      summary: Delete a group that has no jobs
      responses:
        "204": {description: Deleted}
  /api/v1/groups/{name}/token:
    post:
      operationId: rotateGroupToken
      summary: Rotate the token. The one in use stays valid for the grace period, 24h by default
      responses:
        "200":
          description: The group with its new token
          content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}
  /api/v1/groups/{name}/out-of-service:
    post:
      summary: Give an executor no new runs, even after its restart. Those that it has finish
      responses:
        "200":
          description: The group
          content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}
  /api/v1/groups/{name}/in-service:
    post:
      summary: Put an executor back in service
      responses:
        "200":
          description: The group
          content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}
  /api/v1/groups/{name}/previous-token:
    delete:
      summary: End the grace period
      responses:
        "204": {description: Only the current token is valid}
  /api/v1/refused-registrations:
    get:
      summary: List the executors that were turned away in the last day
      responses:
        "200":
          description: Newest first
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/RefusedRegistration"}}, next: {type: [string, "null"]}}}}}
components:
  schemas:
    Group:
      properties:
        id: {type: integer, readOnly: true}
        outOfService: {type: array, readOnly: true, items: {$ref: "#/components/schemas/ServiceMark"}}
        executors: {type: array, readOnly: true, items: {$ref: "#/components/schemas/Executor"}}
        jobs: {type: integer, readOnly: true}
        maintenanceUntil: {type: [string, "null"], format: date-time, readOnly: true, description: The end of the maintenance window that it is in}
        nextMaintenance: {type: [string, "null"], format: date-time, readOnly: true, description: When a window next begins}
        previousTokenUntil: {$ref: "#/components/schemas/InstantOrNull"}
        createdAt: {$ref: "#/components/schemas/Instant"}
    ServiceMark:
      type: object
      additionalProperties: false
      required: [address, reason, by, at]
      properties:
        address: {type: string}
        reason: {type: string}
        by: {type: string}
        at: {$ref: "#/components/schemas/Instant"}
    Executor:
      type: object
      additionalProperties: false
      required: [address, kind, status, handlers, scripts, labels, version, load, previousToken, noRunsBecause, problem, joinedAt, lastBeatAt]
      properties:
        address: {type: string}
        kind: {enum: [carillon, xxl_job]}
        status: {enum: [up, draining, out_of_service, unlisted]}
        labels: {type: object, additionalProperties: {type: string}}
        version: {type: [string, "null"]}
        load: {type: [integer, "null"], description: Runs queued or running at its last beat}
        previousToken: {type: boolean, description: It still uses the token from before the last rotation}
        noRunsBecause: {type: [string, "null"]}
        handlers: {type: array, items: {type: string}}
        scripts: {type: array, items: {type: string}}
        problem: {type: [string, "null"]}
        joinedAt: {$ref: "#/components/schemas/Instant"}
        lastBeatAt: {$ref: "#/components/schemas/Instant"}
    RefusedRegistration:
      type: object
      additionalProperties: false
      required: [group, address, caller, reason, firstAt, lastAt]
      properties:
        group: {type: string}
        address: {type: string}
        caller: {type: string}
        reason: {type: string}
        firstAt: {$ref: "#/components/schemas/Instant"}
        lastAt: {$ref: "#/components/schemas/Instant"}
