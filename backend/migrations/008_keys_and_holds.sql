-- Everything keyed hangs on one root key, kept here encrypted under RELAY_MASTER_KEY, so that the
-- setting can change.
alter table installation add root_key bytea not null;

-- A client has one content key, or two during a rotation. The one with the higher id is current.
create table content_keys (
  id integer generated always as identity primary key,
  client_id integer not null references clients,
  wrapped bytea not null
);
alter table clients drop content_key;

-- The reference means that no key is destroyed while it is needed, and none is used afterwards.
alter table contents add key_id integer not null references content_keys;
drop trigger immutable on contents;
create trigger immutable before update on contents
  for each row when (new.key_id <= old.key_id) execute function refuse_change();

-- Holds in force. The audit log has those that were released.
create table legal_holds (
  id uuid primary key,
  client_id integer not null references clients,
  -- Null for all of the client's runs, later ones too.
  run_id uuid references runs,
  sealed_reason bytea not null,
  placed_at timestamptz not null
);
create index on legal_holds (client_id, run_id);
