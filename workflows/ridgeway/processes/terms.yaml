# yaml-language-server: $schema=../../process.schema.json
# For suppliers' published standard terms. Its input passes through n8n and is stored, so it must
# never be given privileged text.
process: terms
title: Published terms

input:
  supplier: { type: text, max: 200, is_name: true }
  clause: { type: text, max: 20000 }

steps:
  review:
    kind: ai
    title: Review the clause
    prompt: prompts/review.md
    reads: [input.clause]
    output:
      topic:
        type: choice
        options:
          liability: Limits or excludes liability, or gives an indemnity
          termination: Says how the agreement ends, renews or is given notice
          payment: Sets fees, invoices, interest or price rises
      unusual:
        type: boolean
        label: Unusual for its kind

  sign:
    kind: signoff
    title: Solicitor's sign-off
    of: review

  file:
    kind: write
    title: File in the matter system
    target: matters
    body:
      reference: '{{ run.key }}'
      topic: '{{ review.topic }}'
      unusual: '{{ review.unusual }}'
