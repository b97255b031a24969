/** A fourth client, for what the three examples do not use: fields, claims and conditions. */
export const WORKSHOP = { slug: 'workshop', process: 'invoices' };

export const workshopFiles = ({ policy = '', prompt = 'Read the invoice.' } = {}) => ({
  'client.yaml': `
client: workshop
name: Workshop
opt_out: [signoff_before_write]
${policy}
providers:
  claude: { kind: anthropic, url: '\${SIMULATOR_URL}/anthropic', secret: model, concurrency: 3, timeout_seconds: 1 }
targets:
  accounts:
    kind: http
    url: \${SIMULATOR_URL}/records/accounts
    auth: { bearer: accounts }
    once: { by: idempotency_key, lifetime_hours: 1 }
    fields:
      number: { as: exact }
      total: { as: exact }
      supplier: { as: line, max: 40 }
  mailer:
    kind: canvas
    confirm_within_seconds: 60
    fields:
      subject: { as: line }
`,
  'prompts/read.md': prompt,
  'processes/invoices.yaml': `
process: invoices
input:
  text: { type: text }
steps:
  read:
    kind: ai
    prompt: prompts/read.md
    output:
      total: { type: number, min: 0 }
      due: { type: date, optional: true }
  approve:
    kind: signoff
    of: read
    when: { read.total: { above: 1000 } }
  post:
    kind: write
    target: accounts
    fields:
      supplier: { type: text, max: 100 }
    body:
      number: '{{ run.key }}'
      total: '{{ read.total }}'
      supplier: '{{ fields.supplier }}'
  tell:
    kind: write
    target: mailer
    body:
      subject: 'Invoice {{ run.key }} is posted as {{ post.id }}'
`,
});

/** A run of the workshop whose answer is the given total. */
export async function readInvoice(relay, key, total, mode = 'live') {
  const api = relay.api(WORKSHOP);
  relay.sim.model.script(key, { kind: 'answer', value: { total, due: null } });
  const { run } = (await api.intake({ key, input: { text: `Invoice ${key}` } }, mode)).relay;
  await api.ai('read', run);
  return run;
}
