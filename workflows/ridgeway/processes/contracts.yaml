# yaml-language-server: $schema=../../process.schema.json
process: contracts
title: Contract review
source: contracts

# From the matter record. Only the matter number is kept; the names go to redaction.
input:
  contract: { type: file }
  matter: { type: text, max: 40, is_reference: true }
  client_name: { type: text, max: 200, is_name: true, optional: true, label: Client }
  counterparty: { type: text, max: 200, is_name: true, optional: true }

steps:
  review:
    kind: ai
    title: Extract terms and flag clauses
    prompt: prompts/review.md
    reads: [input.contract]
    max_tokens: 16000
    output:
      first_party:
        type: passage
        description: The name of the first party.
      second_party:
        type: passage
        description: The name of the second party.
      start_date:
        type: date
        optional: true
        description: The date on which the agreement starts.
      term_months:
        type: number
        min: 0
        optional: true
        label: Term in months
        description: The initial term, in months.
      term_clause:
        type: passage
        optional: true
        description: The clause that sets the start date and initial term.
      renewal_clause:
        type: passage
        optional: true
        description: The clause on renewal after the initial term.
      notice_days:
        type: number
        min: 0
        optional: true
        label: Notice in days
        description: The written notice needed to terminate, in days.
      notice_clause:
        type: passage
        optional: true
        description: The clause on giving written notice to terminate.
      fee:
        type: number
        min: 0
        optional: true
        label: Fee in pounds
        description: The fee or price payable, in pounds.
      fee_clause:
        type: passage
        optional: true
        description: The clause that sets the fee or price payable.
      liability_cap:
        type: number
        min: 0
        optional: true
        label: Liability cap in pounds
        description: The cap on total liability, in pounds.
      liability_clause:
        type: passage
        optional: true
        description: The clause that caps total liability.
      governing_law:
        type: choice
        options:
          england_and_wales: England and Wales
          scotland: Scotland
          northern_ireland: Northern Ireland
        escape: elsewhere
      law_clause:
        type: passage
        optional: true
        description: The clause that says which law governs.

    playbook:
      uncapped_indemnity:
        description: An indemnity that is unlimited in amount. The firm's position is that every indemnity is capped.
      renewal_without_exit:
        description: Automatic renewal that cannot be terminated or prevented by notice.
      one_sided_price_rise:
        label: One-sided price rise
        description: A right to increase prices at one party's sole discretion.
      foreign_law:
        description: A foreign governing law or courts outside the United Kingdom.
      non_compete:
        label: Non-compete
        description: A promise not to compete, or not to deal with a competitor.

  sign:
    kind: signoff
    title: Solicitor's sign-off
    of: review

  file:
    kind: write
    title: File in the matter system
    target: matters
    announce: true
    body:
      matter: '{{ input.matter }}'
      parties: ['{{ review.first_party }}', '{{ review.second_party }}']
      start_date: '{{ review.start_date }}'
      term_months: '{{ review.term_months }}'
      renewal: '{{ review.renewal_clause }}'
      notice_days: '{{ review.notice_days }}'
      fee: '{{ review.fee }}'
      liability_cap: '{{ review.liability_cap }}'
      governing_law: '{{ review.governing_law }}'
      uncapped_indemnity: '{{ review.uncapped_indemnity }}'
      renewal_without_exit: '{{ review.renewal_without_exit }}'
      one_sided_price_rise: '{{ review.one_sided_price_rise }}'
      foreign_law: '{{ review.foreign_law }}'
      non_compete: '{{ review.non_compete }}'
