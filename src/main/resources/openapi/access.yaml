security: [{token: []}, {session: []}]
paths:
  /api/v1/session:
    post:
      operationId: logIn
      summary: Log in. 401 for a wrong name or password, 429 after too many
      responses:
        "200":
          description: Who is now logged in. The reply sets the session cookie
          content: {application/json: {schema: {$ref: "#/components/schemas/Caller"}}}
    get:
      summary: Who the caller is, and with which rights
      responses:
        "200":
          description: The caller
          content: {application/json: {schema: {$ref: "#/components/schemas/Caller"}}}
    delete:
      operationId: logOut
      summary: Log out
      responses:
        "204": {description: The session has ended}
  /api/v1/session/ways:
    get:
      summary: How people can sign in on this node
      responses:
        "200":
          description: The ways that are turned on
          content: {application/json: {schema: {type: object, required: [password, singleSignOn], additionalProperties: false, properties: {password: {type: boolean}, singleSignOn: {type: boolean}}}}}
  /api/v1/session/provider-logout:
    get:
      summary: Where to send the browser after logging out, to end the session at the OpenID provider too
      responses:
        "200":
          description: The address, or null if there is none
          content: {application/json: {schema: {type: object, required: [url], additionalProperties: false, properties: {url: {type: [string, "null"]}}}}}
  /api/v1/session/password:
    put:
      summary: Change one's own password, which ends one's other sessions
      responses:
        "204": {description: Changed}
  /api/v1/sessions:
    get:
      summary: List one's own sessions, or as an administrator everybody's
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: Newest first
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/Session"}}, next: {type: [string, "null"]}}}}}
  /api/v1/sessions/{id}:
    delete:
      operationId: revokeSession
      summary: End a session
      responses:
        "204": {description: Ended}
  /api/v1/users:
    get:
      summary: List users by name
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: A page of users
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/User"}}, next: {type: [string, "null"]}}}}}
    post:
      summary: Create a user
      responses:
        "201":
          description: The user
          content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}
  /api/v1/users/{id}:
    get:
      summary: Read a user
      responses:
        "200":
          description: The user
          content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}
    put:
      summary: Replace a user's rights. 409 for the last administrator, or if the version is stale
      responses:
        "200":
          description: The user
          content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}
    delete:
      summary: Delete a user with their sessions and tokens. 409 for the last administrator
      responses:
        "204": {description: Deleted}
  /api/v1/users/{id}/password:
    put:
      summary: Set a user's password, which ends their sessions and lifts a block on their logins
      responses:
        "204": {description: Set}
  /api/v1/tokens:
    get:
      summary: List one's own API tokens, or as an administrator everybody's
      parameters: [{$ref: "#/components/parameters/limit"}, {$ref: "#/components/parameters/cursor"}]
      responses:
        "200":
          description: Newest first
          content: {application/json: {schema: {type: object, required: [items, next], additionalProperties: false, properties: {items: {type: array, items: {$ref: "#/components/schemas/ApiToken"}}, next: {type: [string, "null"]}}}}}
    post:
      summary: Make an API token with some of one's own rights
      responses:
        "201":
          description: The token with its secret
          content: {application/json: {schema: {$ref: "#/components/schemas/ApiToken"}}}
  /api/v1/tokens/{id}:
    delete:
      summary: Revoke an API token
      responses:
        "204": {description: Revoked}
components:
  securitySchemes:
    session: {type: apiKey, in: cookie, name: carillon_session}
  schemas:
    Role: {enum: [viewer, operator, editor]}
    RoleEverywhere: {description: "A role in every group, later ones too", allOf: [{$ref: "#/components/schemas/Role"}]}
    Roles: {type: object, description: By the name of the group, additionalProperties: {$ref: "#/components/schemas/Role"}}
    ScriptRight: {type: boolean, description: "May save scripts and command jobs, where an editor"}
    Caller:
      type: object
      additionalProperties: false
      required: [name, kind, userId, administrator, roles, scripts, expiresAt]
      properties:
        name: {type: string}
        kind: {enum: [user, token]}
        federated: {type: boolean, description: Signed in through the OpenID provider}
        userId: {type: [integer, "null"]}
        administrator: {type: boolean}
        role: {$ref: "#/components/schemas/RoleEverywhere"}
        roles: {$ref: "#/components/schemas/Roles"}
        scripts: {$ref: "#/components/schemas/ScriptRight"}
        expiresAt: {$ref: "#/components/schemas/InstantOrNull"}
    Session:
      type: object
      additionalProperties: false
      required: [id, user, scope, address, agent, current, createdAt, seenAt, expiresAt]
      properties:
        id: {type: integer}
        user: {type: string}
        scope: {enum: [console, xxl_job]}
        address: {type: string}
        agent: {type: string}
        current: {type: boolean, description: It is the one that asks}
        createdAt: {$ref: "#/components/schemas/Instant"}
        seenAt: {$ref: "#/components/schemas/Instant"}
        expiresAt: {$ref: "#/components/schemas/Instant"}
    User:
      properties:
        id: {type: integer, readOnly: true}
        federated: {type: boolean, readOnly: true, description: Comes from the OpenID provider}
        hasPassword: {type: boolean, readOnly: true}
        createdAt: {$ref: "#/components/schemas/Instant"}
        lastLoginAt: {$ref: "#/components/schemas/InstantOrNull"}
    ApiToken:
      type: object
      additionalProperties: false
      required: [id, name, owner, administrator, roles, scripts, createdAt, expiresAt, lastUsedAt]
      properties:
        id: {type: integer}
        name: {type: string}
        token: {type: string, description: Shown only by the call that makes it}
        owner: {type: [string, "null"], description: Null if made with the administrator's token}
        administrator: {type: boolean}
        role: {$ref: "#/components/schemas/RoleEverywhere"}
        roles: {$ref: "#/components/schemas/Roles"}
        scripts: {$ref: "#/components/schemas/ScriptRight"}
        createdAt: {$ref: "#/components/schemas/Instant"}
        expiresAt: {$ref: "#/components/schemas/InstantOrNull"}
        lastUsedAt: {$ref: "#/components/schemas/InstantOrNull"}
