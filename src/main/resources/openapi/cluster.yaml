paths:
  /health/live:
    get:
      summary: Whether the process answers
      responses:
        "200":
          description: It does
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
  /health/ready:
    get:
      summary: Whether the node holds a lease and its work is getting done. 503, with the reason, if not
      responses:
        "200":
          description: It can
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
  /api/v1/cluster:
    get:
      summary: The installation and its nodes
      responses:
        "200":
          description: The cluster
          content: {application/json: {schema: {$ref: "#/components/schemas/Cluster"}}}
  /api/v1/cluster/hold:
    post:
      summary: Hold all firing
      responses:
        "200":
          description: The cluster
          content: {application/json: {schema: {$ref: "#/components/schemas/Cluster"}}}
  /api/v1/cluster/release:
    post:
      summary: Let firing go on. What was missed follows each job's misfire policy
      responses:
        "200":
          description: The cluster
          content: {application/json: {schema: {$ref: "#/components/schemas/Cluster"}}}
  /api/v1/cluster/confirm-clock:
    post:
      operationId: confirmClock
      summary: Believe a forward jump of the database's clock. What it passes follows each job's misfire policy
      responses:
        "200":
          description: The cluster
          content: {application/json: {schema: {$ref: "#/components/schemas/Cluster"}}}
  /api/v1/overview/hours:
    get:
      summary: Outcomes and lateness by the hour, by default of the last day
      parameters: [{$ref: "#/components/parameters/group"}, {$ref: "#/components/parameters/from"}, {$ref: "#/components/parameters/to"}]
      responses:
        "200":
          description: The hours that had runs
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/HourTotals"}}, next: {type: [string, "null"]}}}}}
  /api/v1/overview/attention:
    get:
      summary: What is failing, late, waiting or flagged, and the groups with no executor
      parameters: [{$ref: "#/components/parameters/group"}]
      responses:
        "200":
          description: Counts, and the first ten of each
          content: {application/json: {schema: {$ref: "#/components/schemas/Attention"}}}
  /api/v1/overview/load:
    get:
      summary: The fires of each minute of the coming hour
      parameters: [{$ref: "#/components/parameters/group"}]
      responses:
        "200":
          description: The load
          content: {application/json: {schema: {$ref: "#/components/schemas/Load"}}}
  /api/v1/audit:
    get:
      summary: The audit trail, newest first
      parameters:
        - {name: q, in: query, description: "An object, or a part of its name or of who acted, in any case", schema: {type: string}}
        - {name: who, in: query, schema: {type: string}}
        - {name: action, in: query, schema: {type: string}}
        - {name: object, in: query, schema: {type: string, examples: [job/12, group/billing, user/3]}}
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/group"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: A page of the trail
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/AuditLine"}}, next: {type: [string, "null"]}}}}}
components:
  schemas:
    Health: {type: object, required: [status], properties: {status: {const: up}}}
    Cluster:
      type: object
      additionalProperties: false
      required: [zone, held, restored, now, clockAheadMs, nodes, unownedSlices]
      properties:
        zone: {type: string}
        held: {type: boolean}
        restored: {type: boolean, description: Firing is held because the database was found to be restored}
        clockAheadMs: {type: integer, description: "How far the database's clock has jumped ahead, while it is not believed"}
        now: {$ref: "#/components/schemas/Instant"}
        nodes: {type: array, items: {$ref: "#/components/schemas/Node"}}
        unownedSlices: {type: integer}
    Node:
      type: object
      additionalProperties: false
      required: [id, name, url, startedAt, alive, slices]
      properties:
        id: {type: string}
        name: {type: string}
        url: {type: string}
        startedAt: {$ref: "#/components/schemas/Instant"}
        alive: {type: boolean}
        slices: {type: array, items: {type: integer}}
    HourTotals:
      type: object
      additionalProperties: false
      required: [hour, succeeded, failed, stopped, skipped, meanLateMs, maxLateMs]
      properties:
        hour: {$ref: "#/components/schemas/Instant"}
        succeeded: {type: integer}
        failed: {type: integer, description: With those that timed out or were lost}
        stopped: {type: integer, description: Killed or cancelled}
        skipped: {type: integer}
        meanLateMs: {type: [integer, "null"]}
        maxLateMs: {type: [integer, "null"]}
    Attention:
      type: object
      additionalProperties: false
      required: [failing, late, waiting, flagged, groupsWithoutExecutor]
      properties:
        failing: {$ref: "#/components/schemas/AttentionJobs"}
        late: {$ref: "#/components/schemas/AttentionJobs"}
        waiting: {$ref: "#/components/schemas/AttentionJobs"}
        flagged: {$ref: "#/components/schemas/AttentionJobs"}
        holding: {$ref: "#/components/schemas/AttentionJobs"}
        approvals: {$ref: "#/components/schemas/AttentionJobs"}
        backfills: {$ref: "#/components/schemas/AttentionJobs"}
        calendarsRunningOut: {type: array, items: {$ref: "#/components/schemas/ExpiringCalendar"}}
        groupsWithoutExecutor: {type: array, items: {type: string}}
    ExpiringCalendar:
      type: object
      additionalProperties: false
      properties:
        name: {type: string}
        knownThrough: {type: string, format: date}
        groupId: {type: integer}
        group: {type: string}
        users: {type: integer, description: How many jobs and flows of the group follow it}
        usedBy: {type: array, items: {type: string}, description: The first few}
    AttentionJobs:
      type: object
      additionalProperties: false
      required: [count, items]
      properties:
        count: {type: integer}
        flows: {type: integer, description: How many of those are flows}
        items: {type: array, items: {$ref: "#/components/schemas/AttentionItem"}}
    AttentionItem:
      type: object
      additionalProperties: false
      required: [jobId, jobKind, jobName, group, runId, since]
      properties:
        jobId: {type: integer}
        jobKind: {$ref: "#/components/schemas/JobKind"}
        jobName: {type: string}
        group: {type: string}
        runId: {type: [integer, "null"]}
        flowRunId: {type: [integer, "null"]}
        businessDate: {type: [string, "null"], format: date}
        since: {$ref: "#/components/schemas/Instant"}
    Load:
      type: object
      additionalProperties: false
      required: [from, firesPerMinute, jobs, estimated]
      properties:
        from: {$ref: "#/components/schemas/Instant"}
        firesPerMinute: {type: array, items: {type: integer}}
        jobs: {type: integer}
        estimated: {type: boolean, description: "Scaled up from a sample of 2,000 jobs"}
    AuditLine:
      type: object
      additionalProperties: false
      required: [id, at, who, action, object, name, group, before, after]
      properties:
        id: {type: integer}
        at: {$ref: "#/components/schemas/Instant"}
        who: {type: string}
        action: {type: string}
        object: {type: string}
        name: {type: string}
        group: {type: [string, "null"]}
        before: {type: [object, "null"]}
        after: {type: [object, "null"]}
