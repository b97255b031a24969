# yaml-language-server: $schema=../../process.schema.json
process: inbox
title: Shared inbox

input:
  mail: { type: mail }

steps:
  classify:
    kind: ai
    title: Sort the enquiry
    prompt: prompts/classify.md
    output:
      category:
        type: choice
        options:
          order: Places, changes, cancels or chases an order or its delivery
          quote: Asks for a price, quote, estimate or a bespoke piece
          complaint: Reports damage, a fault, a missing part or poor service, or wants a refund
          spam: Unsolicited marketing, SEO offers, prizes, crypto or phishing
        escape: other
      summary:
        type: text
        max: 300
        description: What the sender wants, in a sentence or two.

  check:
    kind: signoff
    title: Check an unsure enquiry
    of: classify
    when: needs_person

  record:
    kind: write
    title: Create the CRM record
    target: crm
    when: { classify.category: { not: spam } }
    body:
      email: '{{ input.mail.replyTo }}'
      name: '{{ input.mail.fromName }}'
      subject: '{{ input.mail.subject }}'
      tag: '{{ classify.category }}'
      note: '{{ classify.summary }}'

  reply:
    kind: ai
    title: Draft a reply
    prompt: prompts/reply.md
    when: { classify.category: { not: spam } }
    reads: [input.mail, classify.category]
    usable_from: low
    output:
      text:
        type: text
        max: 2000
        label: Reply
        description: The body of a courteous reply, in plain text.

  draft:
    kind: write
    title: Save the draft
    target: drafts
    body:
      to: '{{ input.mail.replyTo }}'
      subject: 'Re: {{ input.mail.subject }}'
      in_reply_to: '{{ input.mail.messageId }}'
      html: '<p>{{ reply.text }}</p>'
