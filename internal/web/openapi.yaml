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
  /v1/tour:
    post:
      operationId: tour
      summary: The shortest route that visits every target
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              allOf:
                - $ref: "#/components/schemas/MapFields"
                - $ref: "#/components/schemas/EffortFields"
                - properties:
                    format: {$ref: "#/components/schemas/RouteForm"}
                    targets: {type: string, description: "A file (CSV, TSV or Nav2 waypoints), or the word all."}
                    target: {type: array, items: {$ref: "#/components/schemas/Place"}}
                    return: {type: boolean}
                    end: {$ref: "#/components/schemas/Place"}
                    skip-unreachable: {type: boolean}
                    reach: {type: number, description: Serve a target from the nearest reachable cell within this distance.}
                    group: {type: string, description: Plan one tour for each value in this column of the targets.}
                    gap: {type: string, examples: [1%]}
                    prove: {type: boolean}
      responses:
        "200":
          description: The tour.
          headers: &warnings
            Tilewalk-Warning: {$ref: "#/components/headers/Warning"}
          content:
            application/json: {schema: {$ref: "#/components/schemas/Tour"}}
            application/x-ndjson: &events {schema: {$ref: "#/components/schemas/Event"}}
        "400": &refused {$ref: "#/components/responses/BadInput"}
        "403": &foreign {$ref: "#/components/responses/Foreign"}
        "413": &large {$ref: "#/components/responses/TooLarge"}
        "503": &busy {$ref: "#/components/responses/Busy"}

  /v1/cover:
    post:
      operationId: cover
      summary: The quickest way to clean a whole floor
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              allOf:
                - $ref: "#/components/schemas/MapFields"
                - $ref: "#/components/schemas/EffortFields"
                - properties:
                    format: {$ref: "#/components/schemas/RouteForm"}
                    tool-width: {type: number}
                    coverage: {type: string, default: 99%}
                    speed: {type: number, default: 0.3, description: Metres a second.}
                    turn-rate: {type: number, default: 0.52, description: Radians a second.}
                    zone: {type: array, items: {type: string}, description: "Each a rectangle, a polygon or a mask's file."}
                    done: {type: array, items: {$ref: "#/components/schemas/File"}, description: "A mask, or a route already driven."}
                    return: {type: boolean}
      responses:
        "200":
          description: The route.
          headers: *warnings
          content:
            application/json: {schema: {$ref: "#/components/schemas/Cover"}}
            application/x-ndjson: *events
        "400": *refused
        "403": *foreign
        "413": *large
        "503": *busy

  /v1/escape:
    post:
      operationId: escape
      summary: The way out with the fewest decisions, turns or steps
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              allOf:
                - $ref: "#/components/schemas/MapFields"
                - properties:
                    format: {$ref: "#/components/schemas/RouteForm"}
                    exit: {type: array, items: {$ref: "#/components/schemas/Place"}}
                    fewest: {enum: [decisions, turns, steps], default: decisions}
                    compass: {type: integer, description: The most decisions allowed.}
                    exactly: {type: boolean}
                    tradeoffs: {type: boolean}
      responses:
        "200":
          description: The way out.
          headers: *warnings
          content:
            application/json: {schema: {$ref: "#/components/schemas/Escape"}}
            application/x-ndjson: *events
        "400": *refused
        "403": *foreign
        "413": *large
        "503": *busy

  /v1/gray:
    post:
      operationId: gray
      summary: Every state once, changing one thing at a time
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                format: {enum: [json, summary, text, csv, svg, png], default: json}
                bits: {type: integer}
                length: {type: integer}
                symbols: {type: string, examples: [OX]}
                order: {enum: [reflected, balanced, long-run], default: reflected}
                axis: {type: array, items: {type: string}, examples: [["volts=1,2,3", "filter=red,blue"]]}
                axes: {type: array, items: {$ref: "#/components/schemas/File"}, description: YAML or CSV files of axes.}
                disc: {type: boolean, description: Draw a code as an encoder disc.}
                cost: {type: array, items: {type: string}, examples: [[filter=20]]}
                one-way: {type: array, items: {type: string}}
                wrap: {type: array, items: {type: string}}
                cycle: {type: boolean}
                from: {type: integer}
                count: {type: integer}
      responses:
        "200":
          description: A line of JSON for each step. With format=summary, in a stream's result, or with no cycle, one Sweep.
          headers: *warnings
          content:
            application/json: {schema: {$ref: "#/components/schemas/Sweep"}}
            application/x-ndjson:
              schema:
                anyOf:
                  - $ref: "#/components/schemas/Step"
                  - $ref: "#/components/schemas/Event"
        "400": *refused
        "403": *foreign
        "413": *large
        "503": *busy

  /v1/info:
    post:
      operationId: info
      summary: How a map was read
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              allOf:
                - $ref: "#/components/schemas/MapFields"
                - properties:
                    format: {enum: [json, text, svg, png], default: json}
      responses:
        "200":
          description: The map in figures.
          headers: *warnings
          content:
            application/json: {schema: {$ref: "#/components/schemas/Info"}}
        "400": *refused
        "403": *foreign
        "413": *large
        "503": *busy

  /v1/view:
    post:
      operationId: view
      summary: Every cell and mark of a map, for a client that draws it
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              allOf:
                - $ref: "#/components/schemas/MapFields"
                - properties:
                    format: {enum: [json]}
                    targets: {$ref: "#/components/schemas/File"}
                    prefer-exits: {type: boolean, description: "Read a * as escape does, where it could be a target too."}
                    floor: {type: integer, default: 1, description: Which of the file's floors.}
      responses:
        "200":
          description: The map.
          headers: *warnings
          content:
            application/json: {schema: {$ref: "#/components/schemas/View"}}
        "400": *refused
        "403": *foreign
        "413": *large
        "503": *busy

  /v1/runs/{id}/stop:
    post:
      operationId: stopRun
      summary: End a streamed run early; its stream then gives the best result so far
      parameters:
        - $ref: "#/components/parameters/Run"
      responses:
        "204": {description: "The run is ending, or had ended."}
        "403": *foreign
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
        - {name: group, in: query, schema: {type: integer, minimum: 1}, description: "Which tour, for a form that holds only one."}
      responses:
        "200":
          description: What the command prints with that --format.
          content: {"*/*": {}}
        "400": *refused
        "403": *foreign
        "404": *unknown
        "409":
          description: The run has not finished.
          content: &error {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        "503": *busy

components:
  parameters:
    Run: {name: id, in: path, required: true, schema: {type: string}, description: From the event start.}

  headers:
    Warning:
      description: What the command would print as a warning, in quotes. Repeated, for the first 20.
      schema: {type: string}

  responses:
    BadInput: {description: "Bad input, or a job past the limit on time or on rows.", content: *error}
    Foreign: {description: "The Origin, or on loopback the Host, is not this server's.", content: *error}
    NoSuchRun: {description: The run is not kept., content: *error}
    TooLarge: {description: The request is past the limit on size., content: *error}
    Busy:
      description: The server is at its limit of jobs, or is shutting down.
      headers:
        Retry-After: {schema: {type: integer}, description: Seconds.}
      content: *error

  schemas:
    File: {type: string, contentMediaType: application/octet-stream}
    Place: {type: string, description: "X,Y in cells, or on a map in metres in its frame; or a shelf's name.", examples: ["3,4"]}
    Cell: {type: array, items: {type: integer}, minItems: 2, maxItems: 2, description: "Column and row, from 0 at the top left."}
    Cells: {type: array, items: {$ref: "#/components/schemas/Cell"}}
    Unit: {enum: [cell, m]}
    RouteForm: {enum: [json, text, csv, moves, waypoints, follow-path, svg, png, gif], default: json}
    Waypoints:
      type: array
      items: {type: object, properties: {x: {type: number}, y: {type: number}, yaw: {type: number}}}

    MapFields:
      type: object
      required: [map]
      properties:
        map: {$ref: "#/components/schemas/File"}
        image: {type: array, items: {$ref: "#/components/schemas/File"}, description: "The images that YAML files name, each under its file name."}
        keepout: {$ref: "#/components/schemas/File"}
        start: {$ref: "#/components/schemas/Place"}
        moves: {enum: [4, 8]}
        radius: {type: number}
        cells: {type: boolean, description: "Places and distances are cells, even on a map in metres."}
        resolution: {type: number, description: "Metres a cell, for a map that does not say."}
        free-thresh: {type: number}
        legend: {type: string}

    EffortFields:
      type: object
      properties:
        time-limit: {type: string, examples: [10s]}
        seed: {type: integer}
        threads: {type: integer}

    Tour:
      type: object
      required: [found, unit]
      properties:
        found: {type: boolean}
        reason: {type: string}
        unit: {$ref: "#/components/schemas/Unit"}
        length: {type: number}
        bound: {type: number, description: No route under the same rules is shorter.}
        optimal: {type: boolean, description: True only when proved.}
        steps: {type: integer}
        turns: {type: integer}
        stops:
          type: array
          items:
            type: object
            properties: {x: {type: number}, y: {type: number}, distance: {type: number}, names: {type: array, items: {type: string}}}
        skipped:
          type: array
          items:
            type: object
            properties: {x: {type: number}, y: {type: number}, name: {type: string}, line: {type: integer}, reason: {type: string}}
        path: {$ref: "#/components/schemas/Cells"}
        waypoints: {$ref: "#/components/schemas/Waypoints"}
        groups: {type: array, items: {$ref: "#/components/schemas/Tour"}, description: "With group, the tours; the figures above are then their sums."}
        group: {type: string}
        given: {type: number, description: The length of visiting the targets in the order given.}
        saving: {type: number, description: The share of that which is saved.}

    Cover:
      type: object
      required: [found, unit]
      properties:
        found: {type: boolean}
        unit: {$ref: "#/components/schemas/Unit"}
        length: {type: number}
        turning: {type: number, description: Radians.}
        seconds: {type: number}
        coverage: {type: number, description: "The share cleaned of what the tool can reach, 0 to 1."}
        area: {type: number}
        missed: {type: number}
        unreachable: {type: number, description: The area that the tool cannot reach.}
        done: {type: number, description: The area that was clean before.}
        reason: {type: string}
        waypoints: {$ref: "#/components/schemas/Waypoints"}

    Escape:
      type: object
      required: [found]
      properties:
        found: {type: boolean}
        unit: {$ref: "#/components/schemas/Unit"}
        reason: {type: string}
        needed: {type: integer, description: "The fewest decisions, if the compass does not fit."}
        tradeoffs: {type: array, items: {$ref: "#/components/schemas/WayOut"}}
      allOf:
        - $ref: "#/components/schemas/WayOut"

    WayOut:
      type: object
      properties:
        decisions: {type: integer}
        length: {type: number}
        turns: {type: integer}
        steps: {type: integer}
        path: {$ref: "#/components/schemas/Cells"}
        directions:
          type: array
          items:
            type: object
            properties: {step: {type: integer}, after: {type: integer}, x: {type: number}, y: {type: number}, action: {type: string}, text: {type: string}}

    Step:
      type: object
      additionalProperties: {type: [string, number], description: "The value of each axis, under its name."}
      properties:
        step: {type: integer}
        word: {type: string}
        changed: {type: array, items: {type: string}}

    Sweep:
      type: object
      required: [found]
      properties:
        found: {type: boolean}
        reason: {type: string}
        hint: {type: string}
        states: {type: integer}
        closed: {type: boolean}
        axes: {type: array, items: {type: string}}
        moves: {type: array, items: {type: integer}, description: For each axis.}
        cost: {type: number}
        bound: {type: number}
        optimal: {type: boolean}
        plain: {type: number, description: The cost of the best plain nested loops.}
        plain_as_given: {type: number}
        from: {type: integer}
        count: {type: integer}
        truncated: {type: boolean, description: "Rows holds only the first 10,000."}
        rows: {type: array, items: {$ref: "#/components/schemas/Step"}}

    Info:
      type: object
      required: [format, width, height, free, blocked, unknown, resolution, origin, warnings]
      properties:
        format: &format {enum: [ros, image, movingai, text, drawing, sheet]}
        legend: {type: string}
        width: {type: integer}
        height: {type: integer}
        free: {type: integer}
        blocked: {type: integer}
        unknown: {type: integer}
        resolution: {type: [number, "null"]}
        origin: {type: [array, "null"], items: {type: number}}
        warnings: {type: array, items: {type: string}}
        moves: {type: integer}
        standable: {type: integer, description: Cells where the body fits.}
        reachable: {type: integer, description: Cells that it can reach from the start.}
        start: {type: object}
        targets: {type: array, items: {type: object}}
        exits: {type: array, items: {type: object}}
        shelves: {type: array, items: {type: object}}

    View:
      type: object
      description: Every place here is a cell. The start, the targets and the exits are those that the map's file marks.
      properties:
        format: *format
        floor: {type: integer}
        floors: {type: integer}
        width: {type: integer}
        height: {type: integer}
        free: {type: integer}
        blocked: {type: integer}
        unknown: {type: integer}
        resolution: {type: number, description: Metres a cell; 0 if lengths are in cells.}
        origin: {type: array, items: {type: number}, description: "The bottom-left corner, if places are in metres."}
        warnings: {type: array, items: {type: string}}
        cells:
          type: string
          contentEncoding: base64
          description: |
            A byte for each cell, row by row: 0 free, 1 blocked, 2 unknown, 3 keep-out,
            4 too near a wall for the body, 5 shelf; plus 8 for a thin wall on its right,
            and 16 for one below it.
        start: {$ref: "#/components/schemas/Cell"}
        targets: {$ref: "#/components/schemas/Cells"}
        exits: {$ref: "#/components/schemas/Cells"}
        shelves:
          type: array
          items:
            type: object
            properties: {name: {type: string}, cells: {$ref: "#/components/schemas/Cells"}, aisle: {$ref: "#/components/schemas/Cell"}}
        list:
          type: object
          description: The file of targets. Its columns and each row's values leave out x and y.
          properties:
            columns: {type: array, items: {type: string}}
            rows:
              type: array
              items:
                type: object
                properties: {x: {type: integer}, y: {type: integer}, name: {type: string}, values: {type: array, items: {type: string}}}

    Event:
      type: object
      description: |
        One line of a stream. The first is start; then come warning, progress and result;
        the last is end, or error with the fields of an Error.
      required: [event]
      properties:
        event: {enum: [start, warning, progress, result, end, error]}
        id: {type: string, description: "start: names the run."}
        forms: {type: array, items: {type: string}, description: "start: what the run can be fetched as."}
        warning: {type: string}
        done: {type: number, description: "progress: the share of the effort or the time used, 0 to 1."}
        status: {type: string, description: "progress: the figures so far, in words."}
        length: {type: number, description: "progress"}
        bound: {type: number, description: "progress"}
        unit: {$ref: "#/components/schemas/Unit"}
        result: {type: object, description: "result: the command's JSON for one floor. progress, now and then: the best so far."}
        "no": {type: boolean, description: "result: the command would exit with status 1."}
        overlay:
          type: string
          contentEncoding: base64
          description: "result of cover: a byte for each cell, row by row: 1 cleaned, 2 missed, 3 out of the tool's reach, 4 done before, else 0."

    Error:
      type: object
      required: [error, message, text]
      properties:
        error: {type: string, description: "The message after its place, as in floor.txt:2:3: second start."}
        message: {type: string}
        file: {type: string}
        line: {type: integer}
        column: {type: integer}
        source: {type: string, description: The offending line.}
        hint: {type: string}
        text: {type: string, description: "All of these, as the command prints them."}
