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
      summary: Start a flow run. 429 if the flow's queue is full, and 409 if an ordered flow has run the date or a later one
      responses:
        "200":
          description: What a dry run would start
          content: {application/json: {schema: {type: object, required: [businessDate, conflict], properties: {businessDate: {$ref: "#/components/schemas/Date"}, conflict: {type: [string, "null"], description: Why it needs repeat}}}}}
        "202":
          description: The flow run is stored
          content: {application/json: {schema: {type: object, required: [flowRunId, duplicate], properties: {flowRunId: {type: integer}, duplicate: {type: boolean}}}}}
  /api/v1/flows/{id}/backfill:
    post:
      summary: Run the flow for past dates, oldest first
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
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/resume:
    post:
      summary: End a pause, or else run the failed shards of the failed steps again
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/cancel:
    post:
      summary: Stop the flow run, or give up one that has failed
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/rerun:
    post:
      summary: Run a step and all that follow it again
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/skip:
    post:
      summary: Skip a step. The reason is required
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/approve:
    post:
      summary: Let a step that awaits approval run
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/reject:
    post:
      summary: Fail a step that awaits approval
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/flow-runs/{id}/release:
    post:
      summary: Let a step that waits go on without its event, flow, time or file. The reason is required
      responses:
        "200":
          description: The flow run
          content: {application/json: {schema: {$ref: "#/components/schemas/FlowRun"}}}
  /api/v1/groups/{name}/events:
    get:
      summary: List a group's events, newest first
      parameters:
        - {name: businessDate, in: query, schema: {$ref: "#/components/schemas/Date"}}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: A page of events
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/Event"}}, next: {type: [string, "null"]}}}}}
    post:
      summary: Post an event for the steps that wait for it, now or later
      responses:
        "201":
          description: The event is stored
          content: {application/json: {schema: {$ref: "#/components/schemas/PostedEvent"}}}
        "200":
          description: The event was there already, and keeps its first message
          content: {application/json: {schema: {$ref: "#/components/schemas/PostedEvent"}}}
  /api/v1/groups/{name}/events/{id}:
    delete:
      summary: Withdraw an event. Steps that have had it keep it
      responses:
        "204": {description: Withdrawn}
components:
  schemas:
    Flow:
      properties:
        id: {type: integer, readOnly: true}
        zone: {type: string, readOnly: true, description: The zone of its business dates and times of day}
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
        givenUp: {type: boolean, description: It has failed and was cancelled}
        message: {type: string}
        businessDate: {$ref: "#/components/schemas/Date"}
        flowParam: {type: string}
        trigger: {type: string}
        by: {type: [string, "null"]}
        scheduledAt: {$ref: "#/components/schemas/Instant"}
        startedAt: {$ref: "#/components/schemas/InstantOrNull"}
        endedAt: {$ref: "#/components/schemas/InstantOrNull"}
        parentRunId: {type: [integer, "null"], description: The flow run of which it is a step}
        projectedEndAt: {$ref: "#/components/schemas/InstantOrNull"}
        stepsWithoutHistory: {type: integer, description: Steps that the projection counts as taking no time}
        deadlineAt: {$ref: "#/components/schemas/InstantOrNull"}
        involvesCaller: {type: boolean, description: "The caller triggered it, reran a step or last edited the flow, and so is no second person"}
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
        secondPerson: {type: boolean}
        flow: {type: string}
        flowId: {type: [integer, "null"], description: The flow that it runs or waits for}
        flowRunId: {type: [integer, "null"], description: The run of its sub-flow}
        waitFor: {$ref: "#/components/schemas/WaitFor"}
        shardsFrom: {type: string}
        parallel: {type: integer}
        waitingFor: {type: [string, "null"], description: Why a step whose turn has come is still waiting}
        releasable: {type: boolean, description: "It waits for an event, a flow, a time or a file"}
        projectedStartAt: {$ref: "#/components/schemas/InstantOrNull"}
        projectedEndAt: {$ref: "#/components/schemas/InstantOrNull"}
        critical: {type: boolean, description: It is on the chain of steps that decides when the run ends}
        skip: {type: boolean, description: An operator has marked it to be skipped}
        fireIds: {type: array, items: {type: integer}, description: Oldest first}
        startedAt: {$ref: "#/components/schemas/InstantOrNull"}
        endedAt: {$ref: "#/components/schemas/InstantOrNull"}
        message: {type: string}
        note: {type: string, description: "Who approved, released, skipped or reran it, and why"}
    Event:
      type: object
      additionalProperties: false
      required: [id, name, businessDate, message, postedBy, postedAt]
      properties:
        id: {type: integer}
        name: {type: string}
        businessDate: {$ref: "#/components/schemas/Date"}
        message: {type: string}
        postedBy: {type: string}
        postedAt: {$ref: "#/components/schemas/Instant"}
    PostedEvent:
      type: object
      required: [event, duplicate]
      properties:
        event: {$ref: "#/components/schemas/Event"}
        duplicate: {type: boolean}
    Backfill:
      type: object
      additionalProperties: false
      required: [count, limit, sequential, first, fireIds]
      properties:
        count: {type: integer}
        limit: {type: integer}
        leftOut: {type: integer, description: The instants that an ordered flow passes over because their dates have run}
        zone: {type: string, description: The zone in which the days are counted}
        duplicate: {type: boolean, description: The idempotency key had been used}
        sequential: {type: boolean, description: Whether each fire ends before the next starts}
        first: {type: array, maxItems: 100, items: {type: object, properties: {scheduledAt: {$ref: "#/components/schemas/Instant"}, businessDate: {$ref: "#/components/schemas/Date"}}}}
        fireIds: {type: array, items: {type: integer}, description: "Empty for a dry run. For a flow, the ids of its flow runs"}
