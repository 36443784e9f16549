paths:
  /api/v1/runs:
    get:
      summary: List live and ended runs, newest scheduled instant first
      parameters:
        - {name: job, in: query, schema: {type: integer}}
        - {$ref: "#/components/parameters/group"}
        - {name: state, in: query, explode: false, schema: {type: array, items: {$ref: "#/components/schemas/RunState"}}}
        - {name: trigger, in: query, schema: {$ref: "#/components/schemas/Trigger"}}
        - {name: fire, in: query, schema: {type: integer}}
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: A page of runs
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/Run"}}, next: {type: [string, "null"]}}}}}
  /api/v1/runs/rerun:
    post:
      summary: Rerun what failed, timed out, was lost or was skipped between two instants, up to 10,000 runs
      responses:
        "200":
          description: What a dry run would do
          content: {application/json: {schema: {$ref: "#/components/schemas/RerunSummary"}}}
        "202":
          description: The fires are stored
          content: {application/json: {schema: {$ref: "#/components/schemas/RerunSummary"}}}
  /api/v1/runs/{id}:
    get:
      summary: Read a run
      responses:
        "200":
          description: The run
          content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}
  /api/v1/runs/{id}/log:
    get:
      summary: Read the log, whole or one page, or follow it
      parameters:
        - {name: offset, in: query, description: A negative one counts from the end, schema: {type: integer}}
        - {name: limit, in: query, description: Asks for one page of this many bytes, schema: {type: integer, maximum: 1048576}}
      responses:
        "200":
          description: The log. All headers but Log-Source come only with a page
          headers:
            Log-Source: {schema: {enum: [executor, stock_executor, tail, none]}}
            Log-Offset: {schema: {type: integer}}
            Log-Next-Offset: {schema: {type: integer}}
            Log-Size: {schema: {type: integer}}
            Run-State: {schema: {$ref: "#/components/schemas/RunState"}}
          content: {text/plain: {schema: {type: string}}, text/event-stream: {schema: {type: string}}}
  /api/v1/runs/{id}/kill:
    post:
      summary: Ask a run to stop, or end it by force. 409 if it has ended
      responses:
        "202":
          description: The request is stored
          content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}
  /api/v1/runs/{id}/rerun:
    post:
      summary: Run this shard again, as a further attempt within its fire, or as a new fire if it is the only one
      responses:
        "202":
          description: The fire is stored
          content: {application/json: {schema: {$ref: "#/components/schemas/NewFire"}}}
  /api/v1/fires/{id}:
    get:
      summary: Read a fire with its outcome and all its runs
      responses:
        "200":
          description: The fire
          content: {application/json: {schema: {$ref: "#/components/schemas/Fire"}}}
  /api/v1/fires/{id}/kill:
    post:
      summary: Ask every live run of a fire to stop, or end them by force. 409 if it has ended
      responses:
        "202":
          description: The request is stored
          content: {application/json: {schema: {$ref: "#/components/schemas/Fire"}}}
  /api/v1/fires/{id}/rerun:
    post:
      summary: Run a whole fire again as a new one, or give its unsuccessful shards further attempts
      responses:
        "202":
          description: The fire is stored
          content: {application/json: {schema: {$ref: "#/components/schemas/NewFire"}}}
components:
  schemas:
    RunState: {enum: [scheduled, waiting, running, stopping, succeeded, failed, timed_out, killed, lost, skipped, cancelled]}
    Trigger: {enum: [schedule, misfire, manual, parent, flow, rerun, backfill, task]}
    JobKind: {enum: [job, flow]}
    NewFire: {type: object, required: [fireId, duplicate], properties: {fireId: {type: integer}, duplicate: {type: boolean}}}
    Run:
      type: object
      additionalProperties: false
      required: [id, fireId, jobId, state, scheduledAt, startedAt, endedAt, executor, attempt, shardIndex, shardTotal, message]
      properties:
        id: {type: integer}
        fireId: {type: integer}
        jobId: {type: integer}
        jobKind: {$ref: "#/components/schemas/JobKind"}
        jobName: {type: string}
        groupId: {type: integer}
        group: {type: string}
        trigger: {$ref: "#/components/schemas/Trigger"}
        state: {$ref: "#/components/schemas/RunState"}
        scheduledAt: {$ref: "#/components/schemas/Instant"}
        dueAt: {$ref: "#/components/schemas/InstantOrNull"}
        startedAt: {$ref: "#/components/schemas/InstantOrNull"}
        endedAt: {$ref: "#/components/schemas/InstantOrNull"}
        executor: {type: [string, "null"]}
        attempt: {type: integer}
        shardIndex: {type: integer}
        shardTotal: {type: integer, description: 0 for a broadcast that is not due yet}
        message: {type: string}
        waitsForFireId: {type: [integer, "null"], description: The earlier fire that it is queued behind}
        progress: {type: [integer, "null"]}
        instants: {type: integer, description: How many instants a skipped record stands for}
        lastInstant: {$ref: "#/components/schemas/InstantOrNull"}
        lateResult:
          description: A result that came after the run was recorded as lost, or ended by force
          type: [object, "null"]
          properties: {state: {$ref: "#/components/schemas/RunState"}, message: {type: string}, startedAt: {$ref: "#/components/schemas/InstantOrNull"}, endedAt: {$ref: "#/components/schemas/InstantOrNull"}}
        detail: {$ref: "#/components/schemas/FireDetail"}
    FireDetail:
      description: Lists leave out param, flowParam and inputs
      type: object
      additionalProperties: false
      properties:
        param: {type: string, description: With *** for the credentials of an HTTP call}
        traceparent: {type: string, description: The W3C trace context of what made the fire}
        executor: {type: string}
        by: {type: string}
        sourceFireId: {type: integer}
        flowRunId: {type: integer}
        step: {type: string}
        task: {type: string, description: The key of the task that this fire is}
        flowParam: {type: string}
        businessDate: {type: string, format: date}
        inputs: {type: object, additionalProperties: {type: string}}
    Fire:
      type: object
      additionalProperties: false
      required: [id, jobId, state, message, scheduledAt, runs]
      properties:
        id: {type: integer}
        jobId: {type: integer}
        jobKind: {$ref: "#/components/schemas/JobKind"}
        jobName: {type: string}
        groupId: {type: integer}
        group: {type: string}
        trigger: {$ref: "#/components/schemas/Trigger"}
        state: {$ref: "#/components/schemas/RunState"}
        message: {type: string}
        scheduledAt: {$ref: "#/components/schemas/Instant"}
        startedAt: {$ref: "#/components/schemas/InstantOrNull"}
        endedAt: {$ref: "#/components/schemas/InstantOrNull"}
        detail: {$ref: "#/components/schemas/FireDetail"}
        repeatedBy: {type: array, items: {type: integer}, description: "The later fires that run it again, oldest first"}
        runs: {type: array, items: {$ref: "#/components/schemas/Run"}}
    RerunSummary:
      type: object
      additionalProperties: false
      required: [fires, jobs, unexpanded]
      properties:
        fires: {type: integer}
        jobs: {type: integer}
        duplicate: {type: boolean}
        more: {type: boolean, description: Whether tasks are left for another call}
        unexpanded: {type: array, items: {type: integer}, description: Skipped stretches whose job's schedule has changed since}
