paths:
  /api/v1/jobs:
    get:
      summary: List jobs by id
      parameters:
        - {$ref: "#/components/parameters/group"}
        - {name: name, in: query, schema: {type: string}}
        - {name: q, in: query, description: "Part of the name, description, handler or owner", schema: {type: string}}
        - {name: enabled, in: query, schema: {type: boolean}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/JobState"}}
        - {name: handler, in: query, schema: {type: string}}
        - {name: calendar, in: query, schema: {type: string}}
        - {$ref: "#/components/parameters/recent"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: A page of jobs
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/Job"}}, next: {type: [string, "null"]}}}}}
    post:
      summary: Create a job
      description: An array is taken too, and answered as by /api/v1/jobs/batch
      responses:
        "201":
          description: The job as stored
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
  /api/v1/jobs/batch:
    post:
      operationId: createJobs
      summary: Create up to 10,000 jobs (all or none)
      responses:
        "201":
          description: The jobs as stored
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Job"}}}}
  /api/v1/jobs/bulk:
    post:
      operationId: actOnJobs
      summary: Act on up to 10,000 jobs, given by ids or by a filter (all or none)
      responses:
        "200":
          description: How many
          content: {application/json: {schema: {type: object, required: [matched, changed], properties: {matched: {type: integer}, changed: {type: integer}, ids: {type: array, items: {type: integer}, description: Only for a dry run}, duplicate: {type: boolean}}}}}
  /api/v1/jobs/{id}:
    get:
      summary: Read a job
      parameters: [{$ref: "#/components/parameters/recent"}]
      responses:
        "200":
          description: The job
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
    put:
      summary: Replace a job's settings. With a version, 409 if the job has changed since
      responses:
        "200":
          description: The job
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
    delete:
      summary: Delete a job. Its history stays
      responses:
        "204": {description: Deleted}
  /api/v1/jobs/{id}/pause:
    post:
      summary: Stop firing by the schedule
      responses:
        "200":
          description: The job
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
  /api/v1/jobs/{id}/resume:
    post:
      summary: Fire by the schedule again, from now on
      responses:
        "200":
          description: The job
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
  /api/v1/jobs/{id}/trigger:
    post:
      summary: Fire once. 429 if the job's queue is full
      responses:
        "202":
          description: The fire is stored
          content: {application/json: {schema: {type: object, required: [fireId, duplicate], properties: {fireId: {type: integer}, duplicate: {type: boolean}}}}}
  /api/v1/jobs/{id}/hours:
    get:
      summary: Hourly totals, by default of the last day
      parameters: [{$ref: "#/components/parameters/from"}, {$ref: "#/components/parameters/to"}]
      responses:
        "200":
          description: The hours that had runs
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/HourTotals"}}, next: {type: [string, "null"]}}}}}
  /api/v1/jobs/{id}/history:
    delete:
      summary: Delete the job's ended runs
      parameters: [{name: before, in: query, schema: {$ref: "#/components/schemas/Instant"}}]
      responses:
        "200":
          description: How many
          content: {application/json: {schema: {type: object, required: [deleted], properties: {deleted: {type: integer}}}}}
  /api/v1/jobs/{id}/scripts:
    get:
      summary: List the versions of the script, without their sources
      responses:
        "200":
          description: Newest first
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/ScriptVersion"}}, next: {type: [string, "null"]}}}}}
  /api/v1/jobs/{id}/scripts/{version}:
    get:
      summary: Read one version of the script
      responses:
        "200":
          description: The version
          content: {application/json: {schema: {$ref: "#/components/schemas/ScriptVersion"}}}
  /api/v1/jobs/{id}/scripts/{version}/restore:
    post:
      summary: Save an earlier script as the newest version
      responses:
        "200":
          description: The job
          content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}
  /api/v1/schedules/preview:
    post:
      operationId: previewSchedule
      summary: The coming instants of a schedule, and its description by Accept-Language
      responses:
        "200":
          description: The preview
          content: {application/json: {schema: {$ref: "#/components/schemas/Preview"}}}
components:
  parameters:
    recent: {name: recent, in: query, description: How many runs to show in recentRuns, schema: {type: integer, maximum: 50}}
  schemas:
    JobState: {enum: [failing, finished, flagged, running, waiting]}
    Language: {enum: [shell, python, python2, nodejs, php, powershell, groovy]}
    Job:
      properties:
        id: {type: integer, readOnly: true}
        scriptVersion: {type: integer, readOnly: true}
        warning: {type: [string, "null"], readOnly: true, description: Why no executor can run it now. Not in lists}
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
    LastResult:
      type: [object, "null"]
      properties: {fireId: {type: integer}, runId: {type: integer}, state: {$ref: "#/components/schemas/RunState"}, at: {$ref: "#/components/schemas/Instant"}}
    Pause:
      type: [object, "null"]
      properties: {by: {type: [string, "null"]}, reason: {type: string}, since: {$ref: "#/components/schemas/Instant"}, until: {$ref: "#/components/schemas/InstantOrNull"}}
    RecentRun:
      type: object
      additionalProperties: false
      required: [id, fireId, state, scheduledAt, startedAt, endedAt]
      properties:
        id: {type: integer}
        fireId: {type: integer}
        state: {$ref: "#/components/schemas/RunState"}
        scheduledAt: {$ref: "#/components/schemas/Instant"}
        startedAt: {$ref: "#/components/schemas/InstantOrNull"}
        endedAt: {$ref: "#/components/schemas/InstantOrNull"}
    ScriptVersion:
      type: object
      additionalProperties: false
      required: [version, number, language, source, author, note, createdAt]
      properties:
        number: {type: integer, description: "Its place among the job's versions, from 1"}
        version: {type: integer}
        language: {$ref: "#/components/schemas/Language"}
        source: {type: [string, "null"]}
        author: {type: string}
        note: {type: string}
        createdAt: {$ref: "#/components/schemas/Instant"}
    Preview:
      type: object
      additionalProperties: false
      required: [next, description, zone]
      properties:
        next: {type: array, items: {$ref: "#/components/schemas/Instant"}}
        description: {type: string}
        zone: {type: string}
        beyondCalendar: {type: array, description: Those of next that lie after the last day that the calendar knows, items: {$ref: "#/components/schemas/Instant"}}
