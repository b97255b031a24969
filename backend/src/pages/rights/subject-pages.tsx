import { type Client, labelFor } from '../../clients/index.ts';
import type { Run } from '../../ledger/index.ts';
import type { Erasure } from '../../rights/index.ts';
import { RunStanding } from '../console/standing.tsx';
import { ActionButton, ErrorSummary, type Errors, Form, Input, Select } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { RunName } from '../kit/run-name.tsx';
import { Badge, Table, counted } from '../kit/table.tsx';
import { Moment } from '../kit/time.tsx';
import { Quoted } from '../kit/values.tsx';
import { to } from '../paths.ts';

interface Found {
  client: Client;
  identifier: string;
  runs: Run[];
  held: string[];
}

const TITLE = 'Data requests';
const askingFor = ({ client, identifier }: Found) => ({ client: client.slug, identifier });

export function FindSubject(props: { clients: Client[]; found?: Found; errors?: Errors }) {
  const { clients, found, errors = {} } = props;
  const hasChoice = clients.length > 1;
  return (
    <Page title={TITLE}>
      <Heading title={TITLE} context="Export or erase all that is held about one person" />
      <ErrorSummary errors={errors} />
      <Form
        action={to('/subjects')}
        class="card"
        hidden={{ client: hasChoice ? undefined : clients[0]?.slug }}
      >
        {hasChoice && (
          <Select
            name="client"
            label="Client"
            value={found?.client.slug}
            options={clients.map(({ slug, policy }) => ({ value: slug, label: policy.name }))}
          />
        )}
        <Input
          name="identifier"
          label="The person’s identifier"
          hint="A whole mail address, a reference or a run’s id. First make sure that the request is really theirs."
          autocomplete="off"
          value={found?.identifier}
          errors={errors}
        />
        <div class="actions">
          <button class="primary">Find their runs</button>
        </div>
      </Form>
      {found?.runs.length === 0 && (
        <p class="empty" role="status">
          Nothing is held under this identifier.
        </p>
      )}
      {found && found.runs.length > 0 && (
        <>
          <div class="heading">
            <h2>{counted(found.runs.length, 'run')}</h2>
            <div class="actions">
              <ActionButton action={to('/subjects/export')} hidden={askingFor(found)}>
                Export as JSON
              </ActionButton>
              {found.held.length < found.runs.length && (
                <ActionButton action={to('/subjects/confirm')} hidden={askingFor(found)}>
                  Erase…
                </ActionButton>
              )}
            </div>
          </div>
          <Runs {...found} />
        </>
      )}
    </Page>
  );
}

function Runs({ client, runs, held }: Found) {
  const onHold = new Set(held);
  return (
    <Table
      caption="The person’s runs"
      rows={runs}
      columns={{
        Run: (run) => (
          <a href={to(`/runs/${run.record.id}`)}>
            <RunName run={run} />
          </a>
        ),
        Process: ({ version }) => version.title,
        Arrived: ({ record }) => <Moment at={record.createdAt} client={client} />,
        State: (run) => (
          <span>
            <RunStanding run={run} />{' '}
            {run.record.mode === 'test' && <Badge tone="plain">Test run</Badge>}{' '}
            {onHold.has(run.record.id) && <Badge tone="warn">Legal hold</Badge>}
          </span>
        ),
      }}
    />
  );
}

export function ConfirmErasure({ found, seen }: { found: Found; seen: string }) {
  const { identifier, runs, held } = found;
  const going = counted(runs.length - held.length, 'run');
  return (
    <Page title="Erase this person?">
      <Heading title="Erase this person?" context={<Quoted>{identifier}</Quoted>} />
      <Form action={to('/subjects/erase')} class="card" hidden={{ ...askingFor(found), seen }}>
        <p>
          What came in, the model’s answers, reviewers’ reasons and monitoring data are deleted from{' '}
          {going}. One that is unfinished is closed with no decision, and nothing more is sent for
          it. <strong>This cannot be undone.</strong>
        </p>
        <Held ids={held} />
        <div class="actions">
          <button class="primary">Erase {going}</button>
          <a href={to('/subjects')}>Cancel</a>
        </div>
      </Form>
      <Runs {...found} />
    </Page>
  );
}

function Held({ ids }: { ids: string[] }) {
  if (ids.length === 0) return null;
  return <p class="notice warn">Kept under a legal hold: {counted(ids.length, 'run')}.</p>;
}

export function Erased({ erased, held, elsewhere }: Erasure) {
  return (
    <Page title="Erased">
      <Heading title={`Erased ${counted(erased.length, 'run')}`}>
        <a href={to('/subjects')}>{TITLE}</a>
      </Heading>
      <Held ids={held} />
      <section class="card">
        <h2>What is left for you to do</h2>
        <p>
          Relay cannot erase from the client’s inbox or file store, from n8n’s saved executions or
          from backups{elsewhere.length > 0 && ', nor from the systems below, which it wrote to'}.
        </p>
      </section>
      {elsewhere.length > 0 && (
        <Table
          caption="Records in other systems"
          rows={elsewhere}
          columns={{
            System: ({ target, run }) => <a href={to(`/runs/${run}`)}>{target}</a>,
            Step: ({ title }) => title,
            Record: ({ targetId }) => <Quoted>{targetId ?? 'Not known'}</Quoted>,
            State: ({ state }) => labelFor(state),
          }}
        />
      )}
    </Page>
  );
}
