-- A person's rights: to contest a decision, and to be erased.

create function require_fresh_decision() returns trigger language plpgsql as $$
declare
  asked sign_offs := (select sign_offs from sign_offs where id = new.sign_off_id);
begin
  if asked.withdrawn_at is not null then
    raise exception 'this sign-off was withdrawn' using errcode = 'check_violation';
  end if;
  if asked.generation > 1 and new.verdict = 'rejected' then
    raise exception 'a contest must end in an outcome' using errcode = 'check_violation';
  end if;
  if exists (
    select from sign_offs earlier join decisions on sign_off_id = earlier.id
    where run_id = asked.run_id and step = asked.step and generation < asked.generation
      and person_id = new.person_id
  ) then
    raise exception 'a contest needs a different reviewer' using errcode = 'check_violation';
  end if;
  return new;
end $$;
create trigger decided_afresh before insert on decisions
  for each row execute function require_fresh_decision();

-- A new generation is a new key, so without this a fault could send a message twice.
create function require_superseding_decision() returns trigger language plpgsql as $$
begin
  if not exists (
    select from sign_offs
    where run_id = new.run_id and generation = new.generation and decision_id is not null
  ) then
    raise exception 'only a decision opens a new generation of a write'
      using errcode = 'check_violation';
  end if;
  return null;
end $$;
create trigger superseded after insert on external_writes
  for each row when (new.generation <> 1) execute function require_superseding_decision();

alter table runs add erased_at timestamptz;

-- Whoever knows a run's key can still find it, so erasure takes its ratings too. That is the one
-- change allowed to a recorded answer or a decision.
create function refuse_change_but_erasure() returns trigger language plpgsql as $$
declare
  was jsonb := to_jsonb(old);
begin
  if to_jsonb(new) = was || '{"closed_values": null}' and exists (
    select from runs where erased_at is not null and id = coalesce(
      (was->>'run_id')::uuid, (select run_id from sign_offs where id = (was->>'sign_off_id')::uuid))
  ) then
    return new;
  end if;
  raise exception 'this row of % cannot be changed', tg_table_name using errcode = 'restrict_violation';
end $$;
create or replace trigger one_answer before update or delete on step_results
  for each row when (old.state in ('usable', 'unsure')) execute function refuse_change_but_erasure();
create or replace trigger immutable before update or delete on decisions
  for each row execute function refuse_change_but_erasure();
