paths:
  /api/v1/apply:
    post:
      summary: Make groups, calendars, resources, jobs and flows match a job file, in one transaction
      parameters:
        - {name: dryRun, in: query, description: "Check and show, but store nothing", schema: {type: boolean}}
        - {name: prune, in: query, description: "Delete the jobs and flows of the file's groups that it does not have", schema: {type: boolean}}
        - {name: source, in: query, description: "Marks the file's jobs and flows. A change to another source's gets 409", schema: {type: string, maxLength: 200}}
        - {name: takeOver, in: query, description: Take the file's jobs and flows from any other source, schema: {type: boolean}}
      requestBody:
        required: true
        description: As /api/v1/job-file.schema.json describes. Any type but application/json is read as YAML
        content: {application/yaml: {schema: {type: object}}, application/json: {schema: {type: object}}}
      responses:
        "200":
          description: The changes
          content: {application/json: {schema: {$ref: "#/components/schemas/Applied"}}}
  /api/v1/export:
    get:
      summary: What is stored as a job file, without tokens
      parameters:
        - {name: group, in: query, description: Only these groups and the calendars and resources that they use, schema: {type: array, items: {type: string}}}
        - {name: format, in: query, schema: {enum: [yaml, json], default: yaml}}
      responses:
        "200":
          description: The file
          content: {application/yaml: {schema: {type: object}}, application/json: {schema: {type: object}}}
  /api/v1/job-file.schema.json:
    get:
      summary: The JSON Schema of job files, for editors
      responses:
        "200":
          description: The schema
          content: {application/schema+json: {schema: {type: object}}}
components:
  schemas:
    Applied:
      type: object
      additionalProperties: false
      required: [dryRun, created, updated, deleted, unchanged, changes, notes]
      properties:
        dryRun: {type: boolean}
        created: {type: integer}
        updated: {type: integer}
        deleted: {type: integer}
        unchanged: {type: integer}
        changes: {type: array, items: {$ref: "#/components/schemas/AppliedChange"}}
        notes: {type: array, items: {type: string}}
    AppliedChange:
      type: object
      additionalProperties: false
      required: [action, kind, name, fields]
      properties:
        action: {enum: [create, update, delete]}
        kind: {enum: [group, calendar, resource, job, flow]}
        name: {type: string}
        fields:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [field, before, after, hidden]
            properties:
              field: {type: string}
              before: {description: "Null for none. Of a list, the items that went"}
              after: {description: "Null for none. Of a list, the items that came"}
              hidden: {type: boolean, description: "The values are left out, since they may hold passwords"}
