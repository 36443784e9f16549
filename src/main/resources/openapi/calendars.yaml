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
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Calendar"}}}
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
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Calendar"}}}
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
      summary: Load a list of dates or an iCalendar file, creating the calendar if need be
      parameters:
        - {name: mode, in: query, schema: {enum: [add, replace], default: add}}
        - {name: dryRun, in: query, schema: {type: boolean}}
      requestBody:
        required: true
        content: {text/plain: {schema: {type: string}}, text/calendar: {schema: {type: string}}}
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
        name: {type: string, maxLength: 200, description: Required unless the path gives it}
        workingWeek: {type: [array, string], items: {type: string}, description: "Such as mon-fri. In a reply, a list of mon to sun"}
        holidays: {type: array, maxItems: 20000, items: {$ref: "#/components/schemas/Date"}}
        workingDays: {type: array, maxItems: 20000, items: {$ref: "#/components/schemas/Date"}}
        updatedAt: {$ref: "#/components/schemas/Instant"}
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
