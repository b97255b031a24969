-- Addresses that a client must not write to, as hashes under its identity key. So the list cannot
-- be read, and it outlasts retention, erasure and key rotation.
create table suppressions (
  client_id integer not null references clients,
  address_hash text collate "C" not null,
  added_at timestamptz not null,
  primary key (client_id, address_hash)
);

alter table external_writes
  drop constraint external_writes_state_check,
  add constraint external_writes_state_check check (state in
    ('sending', 'claimed', 'retrying', 'written', 'shown', 'refused', 'unknown', 'suppressed'));
