import pLimit from 'p-limit';
import { type Client, type Process, checkerFor, isKeptWhenPrivileged } from '../clients/index.ts';
import { fileSchema } from '../documents/index.ts';
import { type SourceItem, markSeen, sightingOf, unseen } from '../sources/index.ts';
import { type Queryable, RelayError, digest, keyedHash } from '../support/index.ts';
import type { Engine } from './engine.ts';
import { type IntakeCall, type RunItem, openRuns } from './intake.ts';
import { type ReadInput, readInput } from './read-input.ts';

const ITEMS_AT_ONCE = { live: 200, test: 3 };
const FETCHES_AT_ONCE = 8;

/**
 * Starts a run for each new document of a process's source. The backend fetches them, so n8n sees
 * only opaque keys. `settle` decides how long to wait: what it leaves out is found again next time.
 */
export async function takeFromSource<Other>(
  engine: Engine,
  database: Queryable,
  call: IntakeCall,
  settle: (items: (() => Promise<RunItem>)[]) => Promise<(RunItem | Other)[]>,
) {
  const { client, mode } = call;
  const { processId, version, accept } = await openRuns(engine, call);
  if (version.source === undefined) {
    const suggestion = 'Give it a source in its definition, or send it items.';
    throw new RelayError('no_source', `${version.name} has no source.`, suggestion);
  }
  const listed = await engine.sources.list(client, version.source);
  const items = new Map(listed.map((item) => [sightingOf(client, item), item]));
  const limit = ITEMS_AT_ONCE[mode];
  // A test takes the same few each time, and leaves them new for the live workflow.
  const fresh =
    mode === 'live'
      ? await unseen(database, processId, [...items.keys()], limit + 1)
      : [...items.keys()].slice(0, limit);

  const fetching = pLimit(FETCHES_AT_ONCE);
  const taken = fresh.slice(0, limit).flatMap((sighting) => {
    const item = items.get(sighting);
    return item
      ? {
          sighting,
          take: () => fetching(async () => accept(await readItem(client, version, item))),
        }
      : [];
  });
  const results = await settle(taken.map(({ take }) => take));
  const accepted = taken.filter(
    (_, index) => results[index] instanceof Object && 'relay' in results[index],
  );
  if (mode === 'live')
    await markSeen(
      database,
      processId,
      accepted.map(({ sighting }) => sighting),
    );
  // Asking again at once would only repeat a batch in which everything failed.
  return { results, more: fresh.length > limit && accepted.length > 0 };
}

export function fileFieldOf(process: Process): string {
  return process.input.list.find(({ type }) => type === 'file')?.name ?? '';
}

/** Reads a document and its record as Intake reads any item. Undefined if the file has gone. */
export async function readSourceItem(
  process: Process,
  item: SourceItem,
): Promise<ReadInput | undefined> {
  const bytes = await item.fetch();
  if (!bytes) return undefined;
  const file = { name: item.name, content: bytes.toString('base64') };
  return readInput(process, { input: { ...(await item.fields()), [fileFieldOf(process)]: file } });
}

export function textHashOf(client: Client, process: Process, { input, key }: ReadInput): string {
  const text = fileSchema.safeParse(input[fileFieldOf(process)]).data?.text;
  return keyedHash(client.keys.identity, 'text', digest(text ?? key));
}

async function readItem(client: Client, process: Process, item: SourceItem): Promise<ReadInput> {
  const read = await readSourceItem(process, item).catch((error: unknown): ReadInput => {
    // Nobody sends this item again, so whatever is wrong with it goes to a person.
    if (!(error instanceof RelayError) || !['bad_input', 'too_large'].includes(error.problem.code))
      throw error;
    return {
      key: item.version,
      input: {},
      identity: {},
      setAside: { reason: error.problem, attention: 'unreadable' },
    };
  });
  if (!read) {
    throw new RelayError(
      'source_item_gone',
      'A file went while it was being listed.',
      'Nothing needs doing.',
    );
  }

  // The same name with other words is a new document; saved again unchanged, it is the same one.
  const textHash = textHashOf(client, process, read);
  const key = `doc_${keyedHash(client.keys.identity, 'document key', item.id, textHash)}`;
  const referenced = { ...read, key, identity: {}, origin: { id: item.id, textHash } };
  if (!client.policy.privileged) return referenced;
  const kept = checkerFor(process.input.list.filter(isKeptWhenPrivileged))(read.input);
  const { identity, origin, setAside } = referenced;
  return {
    key,
    identity,
    setAside,
    origin: { ...origin, isBorrowed: true },
    input: kept.ok ? kept.values : {},
  };
}
