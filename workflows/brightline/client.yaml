# yaml-language-server: $schema=../client.schema.json
client: brightline
name: Brightline Recruiting
retention_days: 365

providers:
  claude:
    kind: anthropic
    url: ${SIMULATOR_URL}/anthropic
    secret: model_key

targets:
  applicants:
    kind: http
    label: Applicant system
    url: ${SIMULATOR_URL}/records/applicants
    auth: { bearer: applicants_token }
    once: { by: idempotency_key, lifetime_hours: 24 }
    timeout_seconds: 2
    fields:
      application: { as: exact, max: 100 }
      outcome: { as: exact, max: 40 }
      reasons: { as: text, max: 1000 }
