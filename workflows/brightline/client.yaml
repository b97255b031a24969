# yaml-language-server: $schema=../client.schema.json
client: brightline
name: Brightline Recruiting
retention_days: 365

message_footer: >-
  An AI tool helped us to assess your application, and a person made the decision. To ask for the
  reasons, or to contest the decision and have another person look at it, write to
  review@brightline.example.

providers:
  claude:
    kind: anthropic
    url: ${SIMULATOR_URL}/anthropic
    secret: model_key

sources:
  applications:
    kind: http
    url: ${SIMULATOR_URL}/drop/applications
    auth: { bearer: store_token }

targets:
  applicants:
    kind: http
    label: Applicant system
    url: ${SIMULATOR_URL}/records/applicants
    auth: { bearer: applicants_token }
    once: { by: idempotency_key, lifetime_hours: 24 }
    timeout_seconds: 2
    fields:
      application: { as: exact, max: 40 }
      outcome: { as: exact }
      score: { as: exact }
      payroll: { as: exact }
      reconciliation: { as: exact }
      vat_returns: { as: exact }
      software: { as: exact }

  messages:
    kind: http
    label: Candidate mail
    url: ${SIMULATOR_URL}/records/messages
    auth: { bearer: mail_token }
    once: { by: idempotency_key, lifetime_hours: 24 }
    timeout_seconds: 2
    message: { to: to, footer_in: text }
    fields:
      to: { as: email, max: 254 }
      subject: { as: line, max: 200 }
      text: { as: text, max: 5000 }
