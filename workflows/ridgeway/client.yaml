# yaml-language-server: $schema=../client.schema.json
client: ridgeway
name: Ridgeway Legal
retention_days: 30

providers:
  claude:
    kind: anthropic
    url: ${SIMULATOR_URL}/anthropic
    secret: model_key
    region: us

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
      reference: { as: exact, max: 100 }
      topic: { as: exact, max: 40 }
      unusual: { as: exact }
