import { z } from 'zod';
import { openJournal } from '../support/journal.ts';
import { digest } from '../support/random.ts';

const fieldsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));
const fileSchema = z.object({
  name: z.string(),
  version: z.string(),
  base64: z.string(),
  fields: fieldsSchema.optional(),
  reference: z.string().optional(),
  names: z.array(z.string()).optional(),
  twinOf: z.string().optional(),
});
const entrySchema = z.union([
  z.object({ folder: z.string(), put: fileSchema }),
  z.object({ folder: z.string(), removed: z.string() }),
]);

export type StoredFile = z.infer<typeof fileSchema>;
export type FileStore = ReturnType<typeof openFileStore>;

export type DropFile = {
  name: string;
  /** The matter record or application form that is listed with the file. */
  fields?: z.infer<typeof fieldsSchema>;
  /** For the audit, and never served: what the file's records will mention. */
  reference?: string;
  /** For the audit, and never served: names that the model must not receive. */
  names?: string[];
  /** For the audit, and never served: a file that should put the same question to the model. */
  twinOf?: string;
} & ({ bytes: Uint8Array } | { text: string });

export function openFileStore(stateFile: string | undefined) {
  const journal = openJournal(stateFile, 'drop', entrySchema);
  const folders = new Map<string, Map<string, StoredFile>>();
  const history: { folder: string; put: StoredFile }[] = [];

  function remember(entry: z.infer<typeof entrySchema>): void {
    const files = folders.get(entry.folder) ?? new Map<string, StoredFile>();
    folders.set(entry.folder, files);
    if ('removed' in entry) {
      files.delete(entry.removed);
    } else {
      files.set(entry.put.name, entry.put);
      history.push(entry);
    }
  }

  function save(entry: z.infer<typeof entrySchema>): void {
    journal.append(entry);
    remember(entry);
  }

  journal.past.forEach(remember);

  return {
    put: (folder: string, file: DropFile): void => {
      const { name, fields, reference, names, twinOf } = file;
      const content = 'bytes' in file ? Buffer.from(file.bytes) : Buffer.from(file.text);
      const base64 = content.toString('base64');
      const version = digest(base64, fields).slice(0, 16);
      save({ folder, put: { name, version, base64, fields, reference, names, twinOf } });
    },
    remove: (folder: string, name: string): void => {
      save({ folder, removed: name });
    },
    find: (folder: string, name: string) => folders.get(folder)?.get(name),
    list: (folder: string) => [...(folders.get(folder)?.values() ?? [])],
    /** Every file that was ever put in the folder, replaced and removed ones too. */
    history: (folder: string) =>
      history.filter((entry) => entry.folder === folder).map(({ put }) => put),
  };
}
