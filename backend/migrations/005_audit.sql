-- Who saw and did what. Each client's entries form a chain of keyed hashes.
create table audit_entries (
  client_id integer not null references clients,
  position bigint not null,
  at timestamptz not null,
  -- Null for the command line.
  person_id uuid references people,
  action text not null,
  run_id uuid,
  -- Ids and closed-set values only, since an entry can never be erased.
  details json not null,
  hash text not null,
  primary key (client_id, position)
);
create index on audit_entries (run_id) where run_id is not null;
create trigger immutable before update or delete or truncate on audit_entries
  for each statement execute function refuse_change();

-- The end of each chain, so that entries cut off the end are missed. Writers take turns on it.
create table audit_heads (
  client_id integer primary key references clients,
  position bigint not null,
  hash text not null,
  seal text not null
);
