# yaml-language-server: $schema=../client.schema.json
client: fernoak
name: Fern & Oak

# A wrong tag costs little, and a person reads every draft before sending it.
opt_out: [signoff_before_write]

providers:
  claude:
    kind: anthropic
    url: ${SIMULATOR_URL}/anthropic
    secret: model_key

targets:
  crm:
    kind: http
    label: CRM
    url: ${SIMULATOR_URL}/records/crm
    auth: { bearer: crm_token }
    once: { by: idempotency_key, lifetime_hours: 24 }
    timeout_seconds: 2
    fields:
      email: { as: exact, max: 254 }
      # The CRM's lists are exported to spreadsheets.
      name: { as: cell, max: 120 }
      subject: { as: cell, max: 200 }
      tag: { as: exact, max: 40 }
      note: { as: cell, max: 1000 }

  drafts:
    kind: http
    label: Drafts folder
    url: ${SIMULATOR_URL}/records/drafts
    auth: { bearer: mailbox_token }
    once: { by: idempotency_key, lifetime_hours: 24 }
    timeout_seconds: 2
    fields:
      to: { as: email, max: 254 }
      subject: { as: line, max: 200 }
      in_reply_to: { as: exact, max: 998 }
      html: { as: html, max: 20000 }
