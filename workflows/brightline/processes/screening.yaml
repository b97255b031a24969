# yaml-language-server: $schema=../../process.schema.json
process: screening
title: Screening
about_person: true

input:
  name: { type: text, max: 200, is_name: true }
  experience: { type: text, max: 20000 }

steps:
  assess:
    kind: ai
    title: Assess the application
    prompt: prompts/assess.md
    reads: [input.experience]
    output:
      outcome:
        type: choice
        options:
          shortlist: Has run payroll, reconciled ledgers and prepared VAT returns
          decline: Shows no bookkeeping experience
        escape: unclear
      reasons:
        type: text
        max: 600
        description: The evidence in the application, and a short explanation.

  decide:
    kind: signoff
    title: Recruiter's decision
    of: assess

  update:
    kind: write
    title: Update the applicant system
    target: applicants
    body:
      application: '{{ run.key }}'
      outcome: '{{ assess.outcome }}'
      reasons: '{{ assess.reasons }}'
