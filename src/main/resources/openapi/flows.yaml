paths:
  /api/v1/flows:
    get:
      summary: List flows by id, without their steps
      parameters:
        - {$ref: "#/components/parameters/group"}
        - {name: name, in: query, schema: {type: string}}
        - {name: q, in: query, description: "Part of the name, description or owner", schema: {type: string}}
        - {name: enabled, in: query, schema: {type: boolean}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/JobState"}}
        - {name: calendar, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/recent"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: A page of flows
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/Flow"}}, next: {type: [string, "null"]}}}}}
    post:
      summary: Create a flow
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Flow"}}}
      responses:
        "201":
          description: The flow as stored
          content: {application/json: {schema: {$ref: "#/components/schemas/Flow"}}}
  /api/v1/flows/{id}:
    get:
      summary: Read a flow
      parameters:
        - {$ref: "#/components/parameters/recent"}
      responses:
        "200":
          description: The flow
          content: {application/json: {schema: {$ref: "#/components/schemas/Flow"}}}
    put:
      summary: Replace a flow's settings and steps. With a version, 409 if the flow has changed since
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Flow"}}}
      responses:
        "200":
          description: The flow
          content: {application/json: {schema: {$ref: "#/components/schemas/Flow"}}}
    delete:
      summary: Delete a flow. Its runs stay
      responses:
        "204": {description: Deleted}
  /api/v1/flows/{id}/pause:
    post:
      summary: Stop firing by the schedule
      responses:
        "200":
          description: The flow
          content: {application/json: {schema: {$ref: "#/components/schemas/Flow"}}}
  /api/v1/flows/{id}/resume:
    post:
      summary: Fire by the schedule again, from now on
      responses:
        "200":
          description: The flow
          content: {application/json: {schema: {$ref: "#/components/schemas/Flow"}}}
  /api/v1/flows/{id}/trigger:
    post:
      summary: Start a flow run. 429 if the flow's queue is full
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/FlowTriggerOrder"}}}
      responses:
        "202":
          description: The flow run is stored
          content: {application/json: {schema: {type: object, required: [flowRunId, duplicate], properties: {flowRunId: {type: integer}, duplicate: {type: boolean}}}}}
  /api/v1/flows/{id}/backfill:
    post:
      summary: Run the flow for past dates, oldest first
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/BackfillOrder"}}}
      responses:
        "200":
          description: What a dry run would make
          content: {application/json: {schema: {$ref: "#/components/schemas/Backfill"}}}
        "202":
          description: The fires are stored
          content: {application/json: {schema: {$ref: "#/components/schemas/Backfill"}}}
  /api/v1/jobs/{id}/backfill:
    post:
      summary: Run the job for past dates, oldest first
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/BackfillOrder"}}}
      responses:
        "200":
          description: What a dry run would make
          content: {application/json: {schema: {$ref: "#/components/schemas/Backfill"}}}
        "202":
          description: The fires are stored
          content: {application/json: {schema: {$ref: "#/components/schemas/Backfill"}}}
  /api/v1/flow-runs:
    get:
      summary: List flow runs, newest first, with only the names and states of their steps
      parameters:
        - {name: flow, in: query, schema: {type: integer}}
        - {$ref: "#/components/parameters/group"}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/FlowRunState"}}
        - {name: businessDate, in: query, schema: {$ref: "#/components/schemas/Date"}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: A page of flow runs, which ends early once they have 50000 steps
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/FlowRun"}}, next: {type: [string, "null"]}}}}}
  /api/v1/flow-runs/{id}:
    get:
      summary: Read a flow run with its steps
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/pause:
    post:
      summary: Let running steps finish, and start no others
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/FlowRunOrder"}}}
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/resume:
    post:
      summary: End a pause, or else run the failed shards of the failed steps again
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/FlowRunOrder"}}}
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/cancel:
    post:
      summary: Stop the flow run, or give up one that holds back later ones
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/FlowRunOrder"}}}
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/rerun:
    post:
      summary: Run a step and all that follow it again
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/StepOrder"}}}
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/skip:
    post:
      summary: Skip a step. The reason is required
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/StepOrder"}}}
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/approve:
    post:
      summary: Let a step that awaits approval run
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/StepOrder"}}}
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/reject:
    post:
      summary: Fail a step that awaits approval
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/StepOrder"}}}
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
components:
  schemas:
    Flow:
      type: object
      additionalProperties: false
      required: [group, name]
      properties:
        id: {type: integer, readOnly: true}
        group: {type: string}
        name: {type: string}
        enabled: {type: boolean}
        description: {type: string}
        owner: {type: string}
        param: {type: string, maxLength: 4000}
        schedule: {$ref: "#/components/schemas/Schedule"}
        overlap: {enum: [queue, skip, replace, allow]}
        queueLimit: {type: integer}
        misfire: {enum: [fire_once, skip, catch_up]}
        catchUpLimit: {type: integer}
        tooLate: {$ref: "#/components/schemas/Duration"}
        alerts: {$ref: "#/components/schemas/AlertRules"}
        ordered: {type: boolean, description: "A failed run holds back later ones. Leave out overlap, queueLimit, misfire and catchUpLimit"}
        businessDate: {$ref: "#/components/schemas/BusinessDateRule"}
        steps: {type: array, minItems: 1, maxItems: 5000, items: {$ref: "#/components/schemas/FlowStep"}, description: Required when saving}
        version: {type: integer}
        stepCount: {type: integer, readOnly: true}
        lastRun: {type: [object, "null"], readOnly: true, description: "The newest flow run, without its steps"}
        scheduleDescription: {type: [string, "null"], readOnly: true}
        nextFireAt: {$ref: "#/components/schemas/InstantOrNull"}
        source: {type: [string, "null"], readOnly: true, description: The job file or code that declares it}
        finished: {type: boolean, readOnly: true}
        problem: {type: [string, "null"], readOnly: true}
        lastResult: {$ref: "#/components/schemas/LastResult"}
        pause: {$ref: "#/components/schemas/Pause"}
        recentRuns: {type: array, readOnly: true, items: {$ref: "#/components/schemas/RecentRun"}}
        createdAt: {$ref: "#/components/schemas/Instant"}
        updatedAt: {$ref: "#/components/schemas/Instant"}
    BusinessDateRule:
      description: An offset in days or in working days from the date of the scheduled instant
      type: object
      additionalProperties: false
      properties:
        days: {type: integer, minimum: -366, maximum: 366}
        workingDays: {type: integer, minimum: -366, maximum: 366}
        calendar: {type: string}
        zone: {type: string}
    FlowStep:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string, maxLength: 100}
        job: {type: string, description: "name or group/name. Required unless the step has approval"}
        after: {type: [array, string], items: {type: string}, description: Always a list in a reply}
        when: {enum: [success, failure, always], default: success}
        allowFailure: {type: boolean, default: false}
        param: {type: string}
        approval: {type: boolean, default: false}
    FlowTriggerOrder:
      type: object
      additionalProperties: false
      properties:
        param: {type: string, maxLength: 4000}
        businessDate: {$ref: "#/components/schemas/Date"}
        idempotencyKey: {type: string, maxLength: 200}
    FlowRunState: {enum: [waiting, running, paused, stopping, succeeded, failed, cancelled, skipped]}
    StepState: {enum: [waiting, awaiting_approval, running, succeeded, failed, skipped, blocked, not_needed, cancelled]}
    FlowRun:
      type: object
      additionalProperties: false
      required: [id, flowId, group, flow, state, holding, message, businessDate, flowParam, steps]
      properties:
        id: {type: integer}
        flowId: {type: integer}
        group: {type: string}
        flow: {type: string}
        flowVersion: {type: integer, description: The flow's version when these steps were saved}
        state: {$ref: "#/components/schemas/FlowRunState"}
        holding: {type: boolean, description: It has failed and holds back later runs}
        message: {type: string}
        businessDate: {$ref: "#/components/schemas/Date"}
        flowParam: {type: string}
        trigger: {type: string}
        by: {type: [string, "null"]}
        scheduledAt: {$ref: "#/components/schemas/Instant"}
        startedAt: {$ref: "#/components/schemas/InstantOrNull"}
        endedAt: {$ref: "#/components/schemas/InstantOrNull"}
        steps: {type: array, items: {$ref: "#/components/schemas/FlowRunStep"}}
    FlowRunStep:
      type: object
      additionalProperties: false
      required: [name, state]
      properties:
        name: {type: string}
        state: {$ref: "#/components/schemas/StepState"}
        job: {type: string}
        jobId: {type: [integer, "null"]}
        after: {type: array, items: {type: string}}
        when: {enum: [success, failure, always]}
        allowFailure: {type: boolean}
        param: {type: string}
        approval: {type: boolean}
        skip: {type: boolean, description: An operator has marked it to be skipped}
        fireIds: {type: array, items: {type: integer}, description: Oldest first}
        startedAt: {$ref: "#/components/schemas/InstantOrNull"}
        endedAt: {$ref: "#/components/schemas/InstantOrNull"}
        message: {type: string}
        note: {type: string, description: "Who approved, skipped or reran it, and why"}
    FlowRunOrder:
      type: object
      additionalProperties: false
      properties:
        reason: {type: string, maxLength: 1000}
    StepOrder:
      type: object
      additionalProperties: false
      required: [step]
      properties:
        step: {type: string}
        reason: {type: string, maxLength: 1000}
    BackfillOrder:
      type: object
      additionalProperties: false
      required: [from, to]
      properties:
        from: {$ref: "#/components/schemas/Date"}
        to: {$ref: "#/components/schemas/Date"}
        param: {type: string, maxLength: 4000}
        dryRun: {type: boolean}
    Backfill:
      type: object
      additionalProperties: false
      required: [count, limit, sequential, first, fireIds]
      properties:
        count: {type: integer}
        limit: {type: integer}
        sequential: {type: boolean, description: Whether each fire ends before the next starts}
        first: {type: array, maxItems: 100, items: {type: object, properties: {scheduledAt: {$ref: "#/components/schemas/Instant"}, businessDate: {$ref: "#/components/schemas/Date"}}}}
        fireIds: {type: array, items: {type: integer}, description: "Empty for a dry run. For a flow, the ids of its flow runs"}
