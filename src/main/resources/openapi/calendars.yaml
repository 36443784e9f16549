paths:
  /api/v1/calendars:
    get:
      summary: List calendars by name, without their users
      parameters:
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: A page of calendars
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/Calendar"}}, next: {type: [string, "null"]}}}}}
    post:
      summary: Create a calendar
      responses:
        "201":
          description: The calendar
          content: {application/json: {schema: {$ref: "#/components/schemas/Calendar"}}}
  /api/v1/calendars/{name}:
    get:
      summary: Read a calendar
      responses:
        "200":
          description: The calendar
          content: {application/json: {schema: {$ref: "#/components/schemas/Calendar"}}}
    put:
      summary: Create or replace a calendar, and reschedule what uses it
      responses:
        "200":
          description: The calendar
          content: {application/json: {schema: {$ref: "#/components/schemas/Calendar"}}}
    delete:
      summary: Delete a calendar. 409 while it is used
      responses:
        "204": {description: Deleted}
  /api/v1/calendars/{name}/years/{year}:
    get:
      summary: Every day of a year
      responses:
        "200":
          description: The year
          content: {application/json: {schema: {$ref: "#/components/schemas/CalendarYear"}}}
  /api/v1/calendars/{name}/import:
    post:
      summary: Load a file of dates, creating the calendar if need be. A file with several readings gets 400, whose field and choices settle it
      parameters:
        - {name: mode, in: query, schema: {enum: [add, replace], default: add}}
        - {name: dryRun, in: query, schema: {type: boolean}}
        - {name: version, in: query, description: 409 if the calendar has another by now; 0 for one that does not exist, schema: {type: integer}}
        - {name: charset, in: query, schema: {type: string, default: UTF-8}}
        - {name: division, in: query, description: "The sheet, the JSON list, or the value that the rows to be read have", schema: {type: string}}
        - {name: dateOrder, in: query, schema: {enum: [dmy, mdy]}}
        - {name: dateColumn, in: query, description: A header or a number from 1, schema: {type: string}}
        - {name: end, in: query, description: Whether the end of a range is its last day or the day after, schema: {enum: [inclusive, exclusive]}}
        - {name: flagColumn, in: query, description: "A header, a number from 1, or none", schema: {type: string}}
        - {name: list, in: query, description: What dates without a mark are, schema: {enum: [days_off, working_days, make_up_days]}}
        - {name: "off", in: query, description: "Flag values, classes or names that are days off; * for all the rest", schema: {type: array, items: {type: string}}}
        - {name: working, in: query, description: Those that are working days, schema: {type: array, items: {type: string}}}
        - {name: ignore, in: query, description: Those that are left out, schema: {type: array, items: {type: string}}}
      requestBody:
        required: true
        content: {text/plain: {schema: {type: string}}, text/calendar: {schema: {type: string}}, application/octet-stream: {schema: {type: string, format: binary}}}
      responses:
        "200":
          description: The calendar as it is, or would be
          content: {application/json: {schema: {$ref: "#/components/schemas/Calendar"}}}
components:
  schemas:
    Date: {type: string, format: date}
    Calendar:
      type: object
      additionalProperties: false
      properties:
        knownThrough: {type: string, format: date, description: "completeThrough, or else the end of the last listed year"}
        imported:
          type: object
          description: In the reply to an import
          properties:
            daysOff: {type: integer, description: How many the file has}
            workingDays: {type: integer, description: How many the file has}
            nowOff: {type: array, items: {$ref: "#/components/schemas/Date"}}
            nowWorking: {type: array, items: {$ref: "#/components/schemas/Date"}}
            notes: {type: array, items: {type: string}, description: How each part of the file was taken}
        updatedAt: {$ref: "#/components/schemas/Instant"}
        mayEditUsers: {type: boolean, readOnly: true, description: "The caller may edit all that uses it, as a change requires"}
        usedBy:
          type: array
          readOnly: true
          items: {type: object, properties: {id: {type: integer}, kind: {enum: [job, flow]}, group: {type: string}, name: {type: string}}}
    CalendarYear:
      type: object
      additionalProperties: false
      required: [name, year, days]
      properties:
        name: {type: string}
        year: {type: integer}
        days:
          type: array
          items: {type: object, properties: {date: {$ref: "#/components/schemas/Date"}, working: {type: boolean}, kind: {enum: [working, weekend, holiday, make_up]}}}
