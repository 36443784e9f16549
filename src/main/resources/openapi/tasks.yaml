paths:
  /api/v1/jobs/{id}/tasks:
    get:
      operationId: listTasks
      summary: List a job's tasks, with their parameters cut to 200 characters
      parameters:
        - {name: state, in: query, description: By default pending, schema: {type: string, enum: [pending, cancelled, started, failed]}}
        - {name: prefix, in: query, description: The start of the key, schema: {type: string}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: Pending tasks by instant; with a prefix or another state, by key
          content: {application/json: {schema: {$ref: "#/components/schemas/TaskPage"}}}
    post:
      operationId: putTasks
      summary: Make or change up to 10,000 tasks (all or none)
      parameters: [{$ref: "#/components/parameters/taskIdempotencyKey"}]
      responses:
        "200":
          description: How each stands, in the same order
          content: {application/json: {schema: {$ref: "#/components/schemas/TaskReceipts"}}}
  /api/v1/jobs/{id}/tasks/{key}:
    get:
      operationId: getTask
      summary: Read a task
      responses:
        "200":
          description: The task
          content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
    put:
      operationId: putTask
      summary: Make a task, or change it unless it has started
      responses:
        "200":
          description: The task. Any state but pending says that it had started
          content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
    delete:
      operationId: cancelTask
      summary: Cancel a task unless it has started
      parameters: [{$ref: "#/components/parameters/taskIdempotencyKey"}]
      responses:
        "200":
          description: The task. A fireId says that it had started
          content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}
  /api/v1/jobs/{id}/task-counts:
    get:
      operationId: countTasks
      summary: Count a job's tasks, up to 1,000,000
      responses:
        "200":
          description: The counts
          content: {application/json: {schema: {$ref: "#/components/schemas/TaskCounts"}}}
components:
  parameters:
    taskIdempotencyKey: {name: Idempotency-Key, in: header, description: A repeat with this key changes nothing, schema: {type: string, maxLength: 200}}
  schemas:
    TaskState:
      description: The state of its fire once it has started, or started if that has been deleted
      type: string
      enum: [pending, cancelled, started, scheduled, waiting, running, stopping, succeeded, skipped, killed, lost, timed_out, failed]
    Task:
      type: object
      additionalProperties: false
      required: [key, state, at, param, fireId]
      properties:
        key: {type: string}
        state: {$ref: "#/components/schemas/TaskState"}
        at: {$ref: "#/components/schemas/Instant"}
        param: {type: [string, "null"], description: Null for the job's own}
        fireId: {type: [integer, "null"]}
    TaskReceipt:
      type: object
      additionalProperties: false
      required: [key, state, at, fireId]
      properties:
        key: {type: string}
        state: {$ref: "#/components/schemas/TaskState"}
        at: {$ref: "#/components/schemas/Instant"}
        fireId: {type: [integer, "null"]}
    TaskPage:
      type: object
      additionalProperties: false
      required: [items, next]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/Task"}}, next: {type: [string, "null"]}}
    TaskReceipts:
      type: object
      additionalProperties: false
      required: [items, next]
      properties: {items: {type: array, items: {$ref: "#/components/schemas/TaskReceipt"}}, next: {type: [string, "null"]}}
    TaskCounts:
      type: object
      additionalProperties: false
      required: [pending, due, running]
      properties:
        pending: {type: integer}
        due: {type: integer, description: Those of the pending whose instant has come}
        running: {type: integer, description: Started and not ended}
