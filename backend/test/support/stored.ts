/** Every row of Relay's tables, its job queue included, with bytes shown as text. */
export async function everyRow(relay) {
  const tables = await relay.sql(
    "select format('%I.%I', schemaname, tablename) as name from pg_tables where schemaname in ('public', 'pgboss')",
  );
  const rows = await Promise.all(tables.map(({ name }) => relay.sql(`select * from ${name}`)));
  return rows
    .flat()
    .flatMap(Object.values)
    .map((value) => (Buffer.isBuffer(value) ? value.toString('latin1') : JSON.stringify(value)))
    .join('\n');
}

/** All of a client's content, decrypted. */
export async function everyContent(relay, slug) {
  const client = await relay.owner.directory.bySlug(slug);
  const rows = await relay.sql(
    `select run_id, slot, encode(sealed, 'base64') as sealed
     from contents join runs on runs.id = run_id where process_id = any($1)`,
    [client.processes.map(({ id }) => id)],
  );
  const opened = rows.map(async ({ run_id, slot, sealed }) => {
    const { content } = await relay.owner.ledger.load(client, run_id);
    const value = content.withSealed(slot, sealed).get(slot);
    return JSON.stringify(value) + Buffer.from(value.base64 ?? '', 'base64').toString();
  });
  return (await Promise.all(opened)).join('\n');
}
