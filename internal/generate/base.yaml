openapi: 3.1.0
info:
  title: tilewalk
  version: "1"
  summary: Plan walks on grids, and learn how good they are.
  description: |
    Each job takes a multipart form. Files are parts, and every other field is named
    as the command's flag and takes the same values. The reply is the command's JSON,
    one line for each floor. An answer of no, such as no route, has status 200.

    With `Accept: application/x-ndjson` the reply is a stream of events instead. Only
    a streamed run can be stopped, or fetched again in other forms.

    Later releases may add fields and kinds of event. Ignore those that you do not know.
  license: {name: MIT, identifier: MIT}
servers:
  - url: /
security: []

paths:
  /v1/runs/{id}/stop:
    post:
      operationId: stopRun
      summary: End a streamed run early; its stream then gives the best result so far
      parameters:
        - $ref: "#/components/parameters/Run"
      responses:
        "204": {description: "The run is ending, or had ended."}
        "403": &foreign {$ref: "#/components/responses/Foreign"}
        "404": &unknown {$ref: "#/components/responses/NoSuchRun"}

  /v1/runs/{id}/{form}:
    get:
      operationId: getRun
      summary: A finished run in one of its forms
      description: The last 8 streamed runs are kept, each for an hour.
      parameters:
        - $ref: "#/components/parameters/Run"
        - {name: form, in: path, required: true, schema: {type: string}, description: One of the forms that the event start lists.}
        - {name: floor, in: query, schema: {type: integer, minimum: 1}, description: Just this one of several floors.}
        - {name: group, in: query, schema: {type: string}, description: "Which tour or trip, from 1, for a picture or a form that holds only one; or all, for a ZIP file with one for each."}
      responses:
        "200":
          description: What the command prints with that --format.
          content: {"*/*": {}}
        "400": {$ref: "#/components/responses/BadInput"}
        "403": *foreign
        "404": *unknown
        "409":
          description: The run has not finished.
          content: &error {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        "503": {$ref: "#/components/responses/Busy"}

components:
  parameters:
    Run: {name: id, in: path, required: true, schema: {type: string}, description: From the event start.}

  headers:
    Warning:
      description: What the command would print as a warning, in quotes. Repeated, for the first 20.
      schema: {type: string}

  responses:
    BadInput: {description: "Bad input, or a job past the limit on time, rows or memory.", content: *error}
    Foreign: {description: "The Origin, or on loopback the Host, is not this server's.", content: *error}
    NoSuchRun: {description: The run is not kept., content: *error}
    TooLarge: {description: The request is past the limit on size., content: *error}
    Busy:
      description: The server is at its limit of jobs or of memory, or is shutting down.
      headers:
        Retry-After: {schema: {type: integer}, description: Seconds.}
      content: *error
