# yaml-language-server: $schema=../client.schema.json
client: ridgeway
name: Ridgeway Legal
privileged: true
retention_days: 30

providers:
  claude:
    kind: anthropic
    url: ${SIMULATOR_URL}/anthropic
    secret: model_key
    region: us
    retention: zero

sources:
  contracts:
    kind: http
    url: ${SIMULATOR_URL}/drop/contracts
    auth: { bearer: store_token }

targets:
  matters:
    kind: http
    label: Matter system
    url: ${SIMULATOR_URL}/records/matters
    auth: { bearer: matters_token }
    # It offers nothing against duplicates, so a write in doubt is held for a person.
    once: { by: nothing }
    timeout_seconds: 2
    fields:
      matter: { as: exact, max: 40 }
      parties: { as: line, max: 300 }
      start_date: { as: exact }
      term_months: { as: exact }
      notice_days: { as: exact }
      fee: { as: exact }
      liability_cap: { as: exact }
      governing_law: { as: exact }
      renewal: { as: text, max: 20000 }
      uncapped_indemnity: { as: text, max: 20000 }
      renewal_without_exit: { as: text, max: 20000 }
      one_sided_price_rise: { as: text, max: 20000 }
      foreign_law: { as: text, max: 20000 }
      non_compete: { as: text, max: 20000 }
