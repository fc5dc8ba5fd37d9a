openapi: 3.1.0
info:
  title: Summarizer
  version: "1"
  description: >-
    Summaries, keywords and search for Chinese and English posts. Without the token, a body may have
    256 KiB, and an address may make 600 requests a minute unless the server was told otherwise;
    each 16 KiB of a body counts as one more. With it, a body may have 16 MiB and a text 2,000,000
    characters, at any rate.
paths:
  /summarize:
    post:
      operationId: summarize
      summary: Summarise a text, with the statistics of the stored posts. Nothing is stored.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              additionalProperties: false
              properties:
                text: {type: string, maxLength: 2000000}
                title: {type: string}
                format: {$ref: "#/components/schemas/Format"}
                category: {type: string}
                max_chars: {type: integer, minimum: 1}
                max_sentences: {type: integer, minimum: 1}
                ratio: {type: number, exclusiveMinimum: 0, maximum: 1}
                keywords: {type: integer, minimum: 0, default: 5}
      responses:
        "200":
          description: The result.
          content:
            application/json:
              schema:
                type: object
                required: [summary, keywords]
                properties:
                  summary: {type: string}
                  keywords: {$ref: "#/components/schemas/Names"}
        default: {$ref: "#/components/responses/Refused"}
  /posts/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string, minLength: 1, maxLength: 150}}
    put:
      operationId: putPost
      summary: Add or replace a post. It can be found as soon as this returns.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [body]
              description: The fields beside the body may have 5,000 characters in all.
              properties:
                body: {type: string, maxLength: 2000000}
                title: {type: string}
                format: {$ref: "#/components/schemas/Format"}
                url: {type: string, pattern: "^(https?://.|/)"}
                date: {type: string, format: date-time, description: The post is hidden until then.}
                draft: {type: boolean, description: "If true, the post is removed and not stored."}
                summary: {type: string, description: The author's. One is made if it is blank.}
                keywords: {$ref: "#/components/schemas/Names"}
                tags: {$ref: "#/components/schemas/Names"}
                category: {type: string}
      responses:
        "200":
          description: The post as it was stored. Of a draft, only the id.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/Post"
                  - {type: object, required: [public], properties: {public: {type: boolean}}}
        default: {$ref: "#/components/responses/Refused"}
    delete:
      operationId: deletePost
      summary: Remove a post.
      security: [{token: []}]
      responses:
        "204": {description: "It is gone, or was never there."}
        default: {$ref: "#/components/responses/Refused"}
    get:
      operationId: getPost
      summary: A public post's summary and keywords.
      responses:
        "200":
          description: The post.
          content: {application/json: {schema: {$ref: "#/components/schemas/Post"}}}
        default: {$ref: "#/components/responses/Refused"}
  /search:
    get:
      operationId: search
      summary: Search the public posts. Pages reach as far as the first 1,000 hits.
      parameters:
        - {name: q, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
        - {name: page, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 1}}
        - {name: category, in: query, schema: {type: string}}
        - {name: tag, in: query, schema: {type: string}}
        - {name: since, in: query, schema: {type: string, format: date}}
        - {name: until, in: query, schema: {type: string, format: date}}
        - {name: order, in: query, schema: {type: string, enum: [relevance, date]}}
      responses:
        "200":
          description: One page of hits.
          content:
            application/json:
              schema:
                type: object
                required: [query, corrected, count, count_is_exact, results]
                properties:
                  query: {type: string}
                  corrected: {type: [string, "null"], description: What a slip was taken to mean.}
                  count: {type: integer}
                  count_is_exact: {type: boolean}
                  results: {type: array, items: {$ref: "#/components/schemas/Hit"}}
        default: {$ref: "#/components/responses/Refused"}
  /suggest:
    get:
      operationId: suggest
      summary: The posts whose title or keywords match a query that is still being typed.
      parameters:
        - {name: q, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: The best first.
          content:
            application/json:
              schema: {type: object, properties: {suggestions: {$ref: "#/components/schemas/Posts"}}}
        default: {$ref: "#/components/responses/Refused"}
  /related:
    get:
      operationId: related
      summary: The posts that are like a public one.
      parameters:
        - {name: id, in: query, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Limit"
      responses:
        "200":
          description: The closest first.
          content:
            application/json:
              schema: {type: object, properties: {results: {$ref: "#/components/schemas/Posts"}}}
        default: {$ref: "#/components/responses/Refused"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: The server's SUMMARIZER_TOKEN.}
  parameters:
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 50}}
  responses:
    Refused:
      description: >-
        400 for a bad request, 401 or 403 for a write without the token, 404, 409 for a write to a
        post in the folder, 413 for too much, 429 for too often, 503 if the index is unavailable.
      content:
        application/json:
          schema: {type: object, required: [error], properties: {error: {type: string}}}
  schemas:
    Format: {type: string, enum: [auto, markdown, html, text]}
    Names: {type: array, items: {type: string}}
    Posts: {type: array, items: {$ref: "#/components/schemas/Post"}}
    Post:
      type: object
      required: [id]
      description: Every field is plain text, to be escaped before it goes into a page.
      properties:
        id: {type: string, description: "For a post in the folder, its path from the site's root."}
        url: {type: [string, "null"]}
        title: {type: string}
        date: {type: [string, "null"], format: date-time}
        summary: {type: string}
        keywords: {$ref: "#/components/schemas/Names"}
        tags: {$ref: "#/components/schemas/Names"}
    Hit:
      allOf:
        - $ref: "#/components/schemas/Post"
        - type: object
          properties:
            score: {type: number}
            missing: {$ref: "#/components/schemas/Names", description: The words that it lacks.}
            title_html: {type: string, description: "Escaped, with matches in <mark>."}
            snippet_html: {type: string, description: "Escaped, with matches in <mark>."}
            snippet_is_code: {type: boolean}
