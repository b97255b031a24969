create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception 'this row of % cannot be changed', tg_table_name using errcode = 'restrict_violation';
end $$;

-- A digest of the master key, so that a backend with another key stops before it writes.
create table installation (
  singleton boolean primary key default true check (singleton),
  key_check text not null
);

create table clients (
  id integer generated always as identity primary key,
  slug text not null unique,
  -- Raised by every change to the client, so that a backend knows when its copy is stale.
  revision integer not null default 0,
  -- Both keys are encrypted under the master key, which is never in the database.
  content_key bytea not null,
  identity_key bytea not null
);

-- Definitions are json, not jsonb: the order of steps and fields matters.
create table policies (
  client_id integer not null references clients,
  number integer not null,
  definition json not null,
  applied_at timestamptz not null,
  primary key (client_id, number)
);

create table processes (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  name text not null,
  live_version_id integer,
  draft_version_id integer,
  stopped_at timestamptz,
  unique (client_id, name)
);

create table process_versions (
  id integer generated always as identity primary key,
  process_id integer not null references processes,
  number integer not null,
  definition json not null,
  applied_at timestamptz not null,
  unique (process_id, number)
);

alter table processes
  add foreign key (live_version_id) references process_versions,
  add foreign key (draft_version_id) references process_versions;

-- The answers that each write of a version rests on, for the trigger on external_writes.
create table write_gates (
  version_id integer not null references process_versions,
  step text not null,
  answer_step text not null,
  always_signed boolean not null,
  primary key (version_id, step, answer_step)
);

create trigger immutable before update or delete on policies
  for each row execute function refuse_change();
create trigger immutable before update or delete on process_versions
  for each row execute function refuse_change();
create trigger immutable before update or delete on write_gates
  for each row execute function refuse_change();
