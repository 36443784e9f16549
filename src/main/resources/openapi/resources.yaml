paths:
  /api/v1/resources:
    get:
      summary: List resources by name, with how many runs hold and await each
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: A page of resources
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/Resource"}}, next: {type: [string, "null"]}}}}}
    post:
      summary: Create a resource
      responses:
        "201":
          description: The resource
          content: {application/json: {schema: {$ref: "#/components/schemas/Resource"}}}
  /api/v1/resources/{name}:
    get:
      summary: Read a resource, with who holds it and who waits
      responses:
        "200":
          description: The resource
          content: {application/json: {schema: {$ref: "#/components/schemas/Resource"}}}
    put:
      summary: Create or replace a resource. Runs that hold it keep it, even above a lower limit
      responses:
        "200":
          description: The resource
          content: {application/json: {schema: {$ref: "#/components/schemas/Resource"}}}
    delete:
      summary: Delete a resource. 409 while a job names it
      responses:
        "204": {description: Deleted}
components:
  schemas:
    Resource:
      type: object
      additionalProperties: false
      properties:
        updatedAt: {$ref: "#/components/schemas/Instant"}
        held: {type: integer, readOnly: true, description: How many runs hold it}
        waiting: {type: integer, readOnly: true, description: How many runs are in line for it}
        holders: {type: array, readOnly: true, description: The first 200, items: {$ref: "#/components/schemas/Claimant"}}
        waiters: {type: array, readOnly: true, description: "The first 200, in the order of their turns", items: {$ref: "#/components/schemas/Claimant"}}
        mayEditUsers: {type: boolean, readOnly: true, description: "The caller may edit all that uses it, as a change requires"}
        usedBy:
          type: array
          readOnly: true
          description: The first 200 jobs that name it
          items: {type: object, properties: {id: {type: integer}, group: {type: string}, name: {type: string}}}
    Claimant:
      type: object
      description: A run. One of a group that the caller may not see has only its priority and times
      additionalProperties: false
      required: [priority, dueAt]
      properties:
        runId: {type: [integer, "null"], format: int64}
        fireId: {type: [integer, "null"], format: int64}
        jobId: {type: [integer, "null"], format: int64}
        group: {type: [string, "null"]}
        jobName: {type: [string, "null"]}
        priority: {type: integer}
        dueAt: {$ref: "#/components/schemas/Instant"}
        startedAt: {type: [string, "null"], format: date-time}
