-- The outbox. A row commits with the change that it announces.
create table events (
  id uuid primary key,
  run_id uuid not null references runs,
  process_id integer not null references processes,
  mode text not null,
  type text not null,
  -- Sent in a message of its own, so that no other run's failure can stop its execution.
  alone boolean not null,
  attempts integer not null,
  created_at timestamptz not null,
  due_at timestamptz not null,
  delivered_at timestamptz
);
create index on events (run_id);
create index undelivered_events on events (due_at) where delivered_at is null;
create unique index one_waiting_reminder on events (run_id)
  where delivered_at is null and type = 'run.stalled';

create table subscriptions (
  process_id integer not null references processes,
  client_id integer not null references clients,
  url text not null,
  mode text not null,
  events text[] not null,
  primary key (client_id, url)
);
