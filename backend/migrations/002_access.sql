create table api_keys (
  id uuid primary key,
  client_id integer not null references clients,
  label text not null,
  secret_hash text not null unique,
  scopes text[] not null,
  created_at timestamptz not null,
  revoked_at timestamptz
);

create table people (
  id uuid primary key,
  email text not null unique check (email = lower(email)),
  name text not null,
  password_hash text
);

create table memberships (
  person_id uuid not null references people,
  client_id integer not null references clients,
  role text not null check (role in ('reviewer', 'operator', 'viewer')),
  primary key (person_id, client_id, role)
);

create table sessions (
  id_hash text primary key,
  person_id uuid not null references people,
  created_at timestamptz not null,
  expires_at timestamptz not null
);
create index on sessions (person_id);
