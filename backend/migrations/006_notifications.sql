-- What people have yet to be told. A row commits with the change that it is about, and waits here
-- for its time. Triggers only ever add rows, with no key to conflict on, so no run waits for a
-- notification. Whether a row is still true is checked when it is taken.
create table notices (
  client_id integer not null,
  kind text not null check (kind in ('requested', 'due_soon', 'overdue', 'attention', 'landed')),
  run_id uuid not null,
  step text,
  sign_off_id uuid,
  -- The due time that a reminder or an expiry is about. Moving the sign-off's makes the row void.
  due_at timestamptz,
  tell_at timestamptz not null default '-infinity'
);
create index notices_in_order on notices (client_id, kind, tell_at);

-- When each kind of digest may next go out. Backends take turns on its row.
create table digests (
  client_id integer not null references clients,
  kind text not null,
  next_at timestamptz not null default '-infinity',
  primary key (client_id, kind)
);

-- The functions run as their owner, since the API's role has no right to these tables.

create function notice_sign_off() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
declare
  client integer := (select client_id from processes where id = new.process_id);
  warning interval := least((new.due_at - new.requested_at) / 4, interval '12 hours');
begin
  if tg_op = 'INSERT' then
    insert into notices values (client, 'requested', new.run_id, new.step, new.id);
  end if;
  insert into notices values
    (client, 'due_soon', new.run_id, new.step, new.id, new.due_at, new.due_at - warning),
    (client, 'overdue', new.run_id, new.step, new.id, new.due_at, new.due_at);
  return null;
end $$;
create trigger notice_request after insert on sign_offs
  for each row when (new.mode = 'live') execute function notice_sign_off();
create trigger notice_new_due_time after update of due_at on sign_offs
  for each row when (new.mode = 'live' and new.due_at <> old.due_at)
  execute function notice_sign_off();

create function notice_signature() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  insert into notices
  select client_id, 'requested', run_id, step, sign_offs.id
  from sign_offs join processes on processes.id = process_id
  where sign_offs.id = new.sign_off_id and mode = 'live' and people > 1;
  return null;
end $$;
create trigger notice_signature after insert on decisions
  for each row execute function notice_signature();

create function notice_attention() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  insert into notices select client_id, 'attention', new.id from processes where id = new.process_id;
  return null;
end $$;
create trigger notice_attention_at_intake after insert on runs
  for each row when (new.attention is not null and new.mode = 'live')
  execute function notice_attention();
create trigger notice_attention after update of attention on runs
  for each row
  when (new.attention is not null and new.attention is distinct from old.attention and new.mode = 'live')
  execute function notice_attention();

create function notice_landing() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  insert into notices
  select client_id, 'landed', runs.id, new.step
  from runs join processes on processes.id = process_id
  where runs.id = new.run_id and mode = 'live';
  return null;
end $$;
create trigger notice_landing after insert or update on external_writes
  for each row when (new.announce and new.state = 'written') execute function notice_landing();

revoke execute on function notice_sign_off, notice_signature, notice_attention, notice_landing
  from public;
