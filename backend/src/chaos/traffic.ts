import {
  type Mail,
  type RecordBehaviour,
  composeMail,
  generateInbox,
  randomFor,
} from '../../../sim/index.ts';
import type { Canvas } from './canvas.ts';
import type { Item } from './history.ts';
import type { Size } from './plan.ts';
import type { Firm } from './rig.ts';
import type { Scene } from './scene.ts';

const MAILS_IN_A_BATCH = 25;
const COPIES_AT_ONCE = 4;
/** One item in this many loses a reply, or meets a passing failure. */
const UNLUCKY_EVERY = { mail: 25, document: 5 };

const PASSING_FAILURES: [RecordBehaviour, ...RecordBehaviour[]] = [
  { kind: 'drop' },
  { kind: 'commit_then_error' },
  { kind: 'error', status: 503 },
  { kind: 'error', status: 429, retryAfter: 1 },
];

/** Matches the simulator's line for a write about an item. */
export const writeOf = (collection: string, reference: string) =>
  new RegExp(`^\\w+ /records/${collection}\\b.*${reference}`);

export type Traffic = ReturnType<typeof createTraffic>;

/** Makes the mail and documents, and scripts the simulator's misbehaviour for each. */
export function createTraffic(scene: Scene) {
  const { seed, sim, history } = scene;
  let nextNumber = 10_001;

  function enrol(firm: Firm, reference: string, deservesRecords = true): Item {
    const item: Item = {
      firm,
      reference,
      deservesRecords,
      verdict: { action: 'approve', choice: 0 },
    };
    history.items.set(reference, item);
    return item;
  }

  /** By position and not by chance, so that even a short campaign drops a reply of every target. */
  function drawFate(item: Item, position: number, every: number): void {
    const { reference, firm } = item;
    const random = randomFor(seed, 'fate', reference);
    item.verdict = { action: random.oneIn(10) ? 'reject' : 'approve', choice: random.below(2) };
    const { collections } = firm.day;
    const collection = collections[Math.floor(position / every) % collections.length] ?? '';
    const write = writeOf(collection, reference);
    if (position % every === 0) {
      item.dropsReplyOf = collection;
      sim.records.script(write, { kind: 'commit_then_drop' });
    }
    if (position % every === 1) sim.records.script(write, random.pick(PASSING_FAILURES));
    if (position % every === 2) sim.model.script(reference, { kind: 'drop' });
  }

  function newMail(firm: Firm, enquiries: number): Mail[] {
    const mails = generateInbox({ seed, enquiries, firstNumber: nextNumber });
    nextNumber += enquiries;
    for (const [position, { reference, kind }] of mails.entries()) {
      const item = enrol(firm, reference, !['spam', 'auto_reply', 'bounce'].includes(kind));
      if (item.deservesRecords) drawFate(item, position, UNLUCKY_EVERY.mail);
    }
    return mails;
  }

  /** A mail or a document that meets no trouble but the strike that it is made for. */
  function newPlainItem(firm: Firm): { item: Item; mail?: Mail } {
    const { day } = firm;
    if (!('folder' in day)) {
      const mail = composeMail({ reference: `ENQ-${nextNumber++}` });
      return { item: enrol(firm, mail.reference), mail };
    }
    const file = day.plain(nextNumber++);
    sim.drop.put(day.folder, file);
    return { item: enrol(firm, file.reference) };
  }

  /** Copies go to each backend in turn, at the same instant. */
  async function deliver(canvas: Canvas, copies: number, mails?: Mail[]): Promise<void> {
    const up = scene.backends.filter(({ isUp }) => isUp());
    await Promise.all(
      Array.from({ length: copies }, async (_, copy) => {
        const via = copies > 1 ? up[copy % up.length] : undefined;
        const runs = await (mails ? canvas.takeMail(mails, via) : canvas.takeDocuments(via));
        await canvas.execute(runs, via);
      }),
    );
    if (copies > 1) history.noteFault('deliver_at_once');
  }

  /** Makes everything now, so that it follows from the seed. Each function sends one wave. */
  function planWaves(canvases: Canvas[], size: Size, waves: number): (() => Promise<unknown>)[] {
    const share = (total: number) => Math.ceil(total / waves);

    function deliveriesOf(canvas: Canvas, wave: number): (() => Promise<void>)[] {
      const { firm } = canvas;
      const { day } = firm;
      if ('folder' in day) {
        const files = Array.from({ length: share(size.documents) }, () => day.plain(nextNumber++));
        for (const [at, { reference }] of files.entries()) {
          drawFate(enrol(firm, reference), wave * files.length + at, UNLUCKY_EVERY.document);
        }
        const put = () => {
          for (const file of files) sim.drop.put(day.folder, file);
          return deliver(canvas, 2);
        };
        return [put];
      }
      const mails = newMail(firm, share(size.mails));
      const batches = Map.groupBy(mails, (_, at) => Math.floor(at / MAILS_IN_A_BATCH));
      return Array.from(batches, ([at, batch]) => {
        return () => deliver(canvas, at === 0 ? COPIES_AT_ONCE : 1, batch);
      });
    }

    return Array.from({ length: waves }, (_, wave) => {
      const deliveries = canvases.flatMap((canvas) => deliveriesOf(canvas, wave));
      return () => Promise.all(deliveries.map((start) => start()));
    });
  }

  return { newMail, newPlainItem, planWaves };
}
