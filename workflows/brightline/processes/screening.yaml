# yaml-language-server: $schema=../../process.schema.json
process: screening
title: Bookkeeper
about_person: true
source: applications

# Any other field of the form is dropped.
input:
  application: { type: text, max: 40, is_reference: true }
  name: { type: text, max: 200, is_name: true }
  email: { type: text, max: 254, is_subject: true }
  cover_note: { type: text, optional: true }
  cv: { type: file, label: CV }

monitoring:
  sex: { type: text, max: 60 }
  ethnicity: { type: text, max: 100 }

steps:
  assess:
    kind: ai
    title: Assess the application
    prompt: prompts/assess.md
    reads: [input.cv, input.cover_note]
    criteria:
      payroll:
        weight: 3
        description: Has run payroll, with PAYE and pensions.
      reconciliation:
        weight: 3
        description: Has reconciled bank accounts and ledgers.
      vat_returns:
        label: VAT returns
        weight: 2
        description: Has prepared and filed VAT returns.
      software:
        label: Accounting software
        weight: 2
        description: Has used accounting software such as Xero, Sage or QuickBooks.

  decide:
    kind: signoff
    title: Recruiter's decision
    of: assess
    asks:
      outcome:
        type: choice
        options:
          shortlist: Invite to interview
          decline: Do not take further
    selected_when: { assess.outcome: shortlist }

  update:
    kind: write
    title: Update the applicant system
    target: applicants
    body:
      application: '{{ input.application }}'
      outcome: '{{ assess.outcome }}'
      score: '{{ assess.score }}'
      payroll: '{{ assess.payroll }}'
      reconciliation: '{{ assess.reconciliation }}'
      vat_returns: '{{ assess.vat_returns }}'
      software: '{{ assess.software }}'

  invite:
    kind: write
    title: Invite the candidate
    target: messages
    when: { assess.outcome: shortlist }
    body:
      to: '{{ input.email }}'
      subject: 'Your application {{ input.application }}'
      text: |-
        Dear {{ input.name }},

        Thank you for applying to be our bookkeeper. We would like to meet you, and will ring to agree a time.

  decline:
    kind: write
    title: Tell the candidate
    target: messages
    when: { assess.outcome: decline }
    body:
      to: '{{ input.email }}'
      subject: 'Your application {{ input.application }}'
      text: |-
        Dear {{ input.name }},

        Thank you for applying to be our bookkeeper. We are sorry to say that we are not taking your application further.
