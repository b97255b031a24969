-- The ledger: references, states, closed-set values, keyed hashes and money. Anything that a
-- person or a model wrote is in `contents`, encrypted.

create table runs (
  id uuid primary key,
  process_id integer not null references processes,
  version_id integer not null references process_versions,
  mode text not null check (mode in ('live', 'test')),
  key_hash text collate "C" not null,
  input_hash text not null,
  deliveries integer not null,
  execution text,
  -- Every change to a run or its steps raises this, and only if it is what the writer last read.
  revision integer not null,
  state text not null check (state in ('open', 'completed', 'set_aside')),
  attention text,
  reason json,
  continuations integer not null,
  created_at timestamptz not null,
  touched_at timestamptz not null,
  -- When the sweeper should next look. It may be early, never late.
  due_at timestamptz,
  closed_at timestamptz,
  content_removed_at timestamptz,
  constraint one_run_per_key unique (process_id, mode, key_hash)
) with (fillfactor = 80);
create index on runs (process_id, mode, id);
create index runs_due on runs (due_at) where due_at is not null;
create index runs_needing_attention on runs (process_id, mode, id) where attention is not null;
create index runs_with_content on runs (process_id, closed_at)
  where closed_at is not null and content_removed_at is null;
create index test_runs_with_content on runs (process_id, created_at)
  where mode = 'test' and content_removed_at is null;

-- Keyed hashes of what a person might search for. They go with the content.
create table search_terms (
  run_id uuid not null references runs,
  term_hash text collate "C" not null,
  primary key (term_hash, run_id)
);
create index on search_terms (run_id);

create table contents (
  run_id uuid not null references runs,
  slot text not null,
  sealed bytea not null,
  primary key (run_id, slot)
);
-- Ciphertext does not compress.
alter table contents alter sealed set storage external;
create trigger immutable before update on contents for each row execute function refuse_change();

create table step_results (
  run_id uuid not null references runs,
  step text not null,
  state text not null check (state in ('running', 'retrying', 'usable', 'unsure', 'invalid')),
  -- The fencing token: only the holder of the latest attempt may record a result.
  attempt integer not null,
  -- The end of the lease while running; the time of the next attempt while retrying.
  due_at timestamptz,
  invalid_attempts integer not null,
  input_hash text not null,
  closed_values json,
  reason json,
  started_at timestamptz not null,
  finished_at timestamptz,
  primary key (run_id, step)
) with (fillfactor = 80);
create trigger one_answer before update or delete on step_results
  for each row when (old.state in ('usable', 'unsure')) execute function refuse_change();

create table ai_calls (
  run_id uuid not null,
  step text not null,
  attempt integer not null,
  execution text,
  prompt_version text not null,
  provider text not null,
  model text not null,
  region text,
  request_id text,
  outcome text not null
    check (outcome in ('started', 'answered', 'invalid', 'failed', 'lost', 'superseded')),
  reason text,
  input_tokens integer,
  output_tokens integer,
  cache_read_tokens integer,
  cache_write_5m_tokens integer,
  cache_write_1h_tokens integer,
  -- Null means unknown: the reply never came, and the provider may have charged for it.
  cost_usd numeric check ((cost_usd is null) = (outcome in ('started', 'lost'))),
  started_at timestamptz not null,
  finished_at timestamptz,
  primary key (run_id, step, attempt),
  foreign key (run_id, step) references step_results
) with (fillfactor = 80);

create table sign_offs (
  id uuid primary key,
  run_id uuid not null references runs,
  process_id integer not null references processes,
  mode text not null,
  step text not null,
  answer_step text not null,
  execution text,
  people integer not null,
  requested_at timestamptz not null,
  due_at timestamptz not null,
  -- The decision that closed it.
  decision_id uuid,
  -- Above 1 for a contest: one more than the run's highest until then.
  generation integer not null default 1,
  contested_by uuid references people check ((contested_by is null) = (generation = 1)),
  -- When erasure took it out of the queue, undecided.
  withdrawn_at timestamptz check (withdrawn_at is null or decision_id is null),
  unique (run_id, step, generation)
);
create index open_sign_offs on sign_offs (process_id, mode, requested_at, id)
  where decision_id is null and withdrawn_at is null;
create index overdue_sign_offs on sign_offs (process_id, mode, due_at)
  where decision_id is null and withdrawn_at is null;
create trigger decided_once before update or delete on sign_offs
  for each row when (old.decision_id is not null) execute function refuse_change();

create table decisions (
  id uuid primary key,
  sign_off_id uuid not null references sign_offs,
  position integer not null,
  person_id uuid not null references people,
  session_hash text not null,
  verdict text not null check (verdict in ('approved', 'changed', 'rejected')),
  closed_values json,
  value_hash text not null,
  review_ms integer not null,
  decided_at timestamptz not null,
  unique (sign_off_id, id),
  unique (sign_off_id, position)
);
alter table sign_offs add foreign key (id, decision_id) references decisions (sign_off_id, id);
create trigger immutable before update or delete on decisions
  for each row execute function refuse_change();

create function require_signed_in_reviewer() returns trigger language plpgsql as $$
begin
  if not exists (
    select from sign_offs
    join processes on processes.id = sign_offs.process_id
    join memberships using (client_id)
    join sessions using (person_id)
    where sign_offs.id = new.sign_off_id
      and person_id = new.person_id
      and role = 'reviewer'
      and sessions.id_hash = new.session_hash
      and sessions.expires_at > new.decided_at
      and (sessions.passed_totp or not (
        select (definition->>'require_totp')::boolean from policies
        where policies.client_id = processes.client_id order by number desc limit 1))
  ) then
    raise exception 'a decision needs the login of one of the client''s reviewers'
      using errcode = 'check_violation';
  end if;
  return new;
end $$;
create trigger a_person_decides before insert on decisions
  for each row execute function require_signed_in_reviewer();

create function require_enough_people() returns trigger language plpgsql as $$
begin
  if not exists (
    select from decisions closing
    where closing.id = new.decision_id
      and (closing.verdict = 'rejected' or new.people <= (
        select count(distinct person_id) from decisions
        where sign_off_id = new.id and value_hash = closing.value_hash))
  ) then
    raise exception 'too few people have signed this value' using errcode = 'check_violation';
  end if;
  return null;
end $$;
create trigger enough_people after update of decision_id on sign_offs
  for each row execute function require_enough_people();

create table external_writes (
  key text collate "C" not null constraint one_write_per_key unique,
  run_id uuid not null references runs,
  step text not null,
  generation integer not null,
  target text not null,
  execution text,
  state text not null
    check (state in ('sending', 'claimed', 'retrying', 'written', 'shown', 'refused', 'unknown')),
  -- As in step_results: the fencing token, and the end of the lease or the time of the retry.
  attempt integer not null,
  due_at timestamptz,
  -- Whether an attempt that has ended may have reached the target.
  in_doubt boolean not null,
  -- Until when the target recognises the key, so that a write in doubt may be sent again.
  resend_until timestamptz,
  announce boolean not null default false,
  claimant_hash text,
  body_hash text not null,
  target_id text,
  reason json,
  started_at timestamptz not null,
  finished_at timestamptz,
  primary key (run_id, step, generation)
) with (fillfactor = 80);
create trigger written_once before update or delete on external_writes
  for each row when (old.state = 'written') execute function refuse_change();

create function require_cleared_answers() returns trigger language plpgsql as $$
begin
  if exists (
    select from runs
    join write_gates gate on gate.version_id = runs.version_id and gate.step = new.step
    left join step_results answer on answer.run_id = runs.id and answer.step = gate.answer_step
    left join lateral (
      select * from sign_offs where run_id = runs.id and answer_step = gate.answer_step
      order by generation desc limit 1) sign_offs on true
    left join decisions on decisions.id = sign_offs.decision_id
    where runs.id = new.run_id
      and (
        case when sign_offs.id is null then answer.state = 'usable' and not gate.always_signed
        else decisions.verdict <> 'rejected' end
      ) is not true
  ) then
    raise exception 'a write needs a usable or approved answer' using errcode = 'check_violation';
  end if;
  return null;
end $$;
create trigger validated after insert on external_writes
  for each row execute function require_cleared_answers();
