import { createTwoFilesPatch, OMIT_HEADERS } from 'diff';
import { stringify } from 'yaml';
import { z } from 'zod';
import {
  type Queryable,
  RelayError,
  asRecordset,
  selectOne,
  selectRow,
  selectRows,
} from '../support/index.ts';
import { addContentKey, newWrappedKey } from './client-keys.ts';
import { answersUsedBy, compileProcess, isAlwaysSigned } from './compile-process.ts';
import type { Policy } from './policy-schema.ts';
import { type StoredProcess, storedProcessSchema } from './process-schema.ts';
import type { Definitions } from './read-folder.ts';

export interface AppliedChange {
  /** `policy`, or the name of a process. */
  subject: string;
  action: 'unchanged' | 'live' | 'draft' | 'retired';
  version: number;
  difference: string;
}

interface Applying {
  transaction: Queryable;
  clientId: number;
  draft: boolean;
  now: Date;
}

const withId = z.object({ id: z.number() });

/** Stores a new version of whatever differs. Call it in a transaction. */
export async function storeDefinitions(
  transaction: Queryable,
  { policy, processes }: Definitions,
  { masterKey, draft, now }: { masterKey: Buffer; draft: boolean; now: Date },
): Promise<AppliedChange[]> {
  const slug = policy.client;
  // This locks the client's row, so two applies take turns.
  const client = await selectOne(transaction, withId, {
    text: `insert into clients (slug, identity_key) values ($1, $2)
           on conflict (slug) do update set revision = clients.revision + 1 returning id`,
    values: [slug, newWrappedKey(masterKey, slug, 'identity')],
  });
  await addContentKey(transaction, masterKey, { id: client.id, slug }, 1);
  const applying = { transaction, clientId: client.id, draft, now };
  const changes = [await storePolicy(applying, policy)];
  for (const process of processes) changes.push(await storeProcess(applying, process));
  if (!draft) changes.push(...(await retireOthers(applying, processes)));
  return changes;
}

function differenceBetween(before: unknown, after: unknown): string {
  const options = { lineWidth: 0, aliasDuplicateObjects: false };
  const [old, next] = [before ? stringify(before, options) : '', stringify(after, options)];
  if (old === next) return '';
  return createTwoFilesPatch('', '', old, next, '', '', {
    context: 2,
    headerOptions: OMIT_HEADERS,
  });
}

async function storePolicy(applying: Applying, policy: Policy): Promise<AppliedChange> {
  const { transaction, clientId, draft, now } = applying;
  const last = await selectRow(
    transaction,
    z.object({ number: z.number(), definition: z.unknown() }),
    {
      text: 'select number, definition from policies where client_id = $1 order by number desc limit 1',
      values: [clientId],
    },
  );
  const difference = differenceBetween(last?.definition, policy);
  if (last && !difference) {
    return { subject: 'policy', action: 'unchanged', version: last.number, difference };
  }
  if (last && draft) {
    throw new RelayError(
      'policy_has_no_draft',
      'client.yaml has changed, and test runs always follow the live policy.',
      'Apply the policy change without --draft first.',
    );
  }
  const version = (last?.number ?? 0) + 1;
  await transaction.query('insert into policies values ($1, $2, $3, $4)', [
    clientId,
    version,
    JSON.stringify(policy),
    now,
  ]);
  return { subject: 'policy', action: 'live', version, difference };
}

const versionRow = z.object({
  id: z.number(),
  number: z.number(),
  definition: z.unknown(),
  isLive: z.boolean(),
  isDraft: z.boolean(),
});

async function storeProcess(applying: Applying, stored: StoredProcess): Promise<AppliedChange> {
  const { transaction, clientId, draft } = applying;
  const subject = stored.definition.process;
  const process = await selectOne(transaction, withId, {
    text: `insert into processes (client_id, name) values ($1, $2)
           on conflict (client_id, name) do update set name = $2 returning id`,
    values: [clientId, subject],
  });
  const inUse = await selectRows(transaction, versionRow, {
    text: `select version.id, number, definition,
             (version.id = live_version_id) is true as is_live,
             (version.id = draft_version_id) is true as is_draft
           from process_versions version join processes on processes.id = process_id
           where process_id = $1 and version.id in (live_version_id, draft_version_id)`,
    values: [process.id],
  });
  if (
    !stored.definition.about_person &&
    inUse.some(({ definition }) => isAboutPerson(definition))
  ) {
    throw new RelayError(
      'about_person_removed',
      `${subject} is about a person, and a later version cannot stop being so.`,
      'Put about_person: true back, or give a different process a name of its own.',
    );
  }
  const current = inUse.find(({ isLive, isDraft }) => (draft ? isDraft : isLive));
  const version =
    inUse.find(({ definition }) => !differenceBetween(definition, stored)) ??
    (await addVersion(applying, process.id, stored));
  await transaction.query(
    `update processes
     set draft_version_id = $2, live_version_id = case when $3 then live_version_id else $2 end
     where id = $1`,
    [process.id, version.id, draft],
  );
  const difference = differenceBetween(current?.definition, stored);
  const action = difference ? (draft ? 'draft' : 'live') : 'unchanged';
  return { subject, action, version: version.number, difference };
}

function isAboutPerson(stored: unknown): boolean {
  return storedProcessSchema.parse(stored).definition.about_person;
}

async function addVersion(
  { transaction, now }: Applying,
  processId: number,
  stored: StoredProcess,
) {
  const version = await selectOne(transaction, withId.extend({ number: z.number() }), {
    text: `insert into process_versions (process_id, number, definition, applied_at)
           select $1, coalesce(max(number), 0) + 1, $2, $3 from process_versions where process_id = $1
           returning id, number`,
    values: [processId, JSON.stringify(stored), now],
  });
  const process = compileProcess(stored);
  const writes = [...process.steps.values()].filter(({ kind }) => kind === 'write');
  const gates = writes.flatMap((write) =>
    answersUsedBy(process, write).map((answer) => ({
      versionId: version.id,
      step: write.name,
      answerStep: answer.name,
      alwaysSigned: isAlwaysSigned(process, answer),
    })),
  );
  await transaction.query(
    'insert into write_gates select * from json_populate_recordset(null::write_gates, $1)',
    [asRecordset(gates)],
  );
  return version;
}

/** A process that has left the folder takes no new runs. Its open runs still finish. */
async function retireOthers({ transaction, clientId }: Applying, kept: StoredProcess[]) {
  const retired = await selectRows(
    transaction,
    z.object({ subject: z.string(), version: z.number() }),
    {
      text: `update processes set live_version_id = null, draft_version_id = null
             from process_versions version
             where version.id = draft_version_id and client_id = $1 and name <> all($2)
             returning name as subject, number as version`,
      values: [clientId, kept.map(({ definition }) => definition.process)],
    },
  );
  return retired.map((row): AppliedChange => ({ ...row, action: 'retired', difference: '' }));
}
