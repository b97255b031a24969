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
  password_hash text,
  -- Sealed under the master key.
  totp_secret bytea,
  -- The time step of the last code that was accepted, so that a code works once.
  totp_step integer,
  check ((totp_secret is null) = (totp_step is null))
);

create table memberships (
  person_id uuid not null references people,
  client_id integer not null references clients,
  role text not null check (role in ('reviewer', 'operator', 'viewer')),
  primary key (person_id, client_id, role)
);
create index on memberships (client_id);

-- Finished logins only: a row here lets its person sign.
create table sessions (
  id_hash text primary key,
  person_id uuid not null references people,
  created_at timestamptz not null,
  -- Moves on with use, up to the longest life of a session.
  expires_at timestamptz not null,
  seen_at timestamptz not null default now(),
  passed_totp boolean not null default false,
  address text
);
create index on sessions (person_id);

-- Tokens that work once: links that set a password, and logins that still lack their code.
create table tickets (
  token_hash text primary key,
  person_id uuid not null references people,
  kind text not null check (kind in ('invitation', 'reset', 'half_login')),
  expires_at timestamptz not null
);
create index on tickets (person_id);

create table attempts (
  -- A keyed hash of the limit's name and of the account or address that it counts.
  key text primary key,
  count integer not null,
  expires_at timestamptz not null
);
