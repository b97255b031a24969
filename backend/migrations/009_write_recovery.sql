-- What is needed to settle a write whose outcome is in doubt.

alter table external_writes
  -- The strategy and address that it was sent under. An edited policy does not change them.
  add terms json,
  -- Attempts that may still be in flight, each with its backend's lock and its deadline.
  add unreported json not null default '[]',
  -- When the last attempt that may have landed was known to have ended. The settle window starts here.
  add ended_at timestamptz,
  -- When the reconciler should next search the target for it.
  add look_at timestamptz;
create index writes_to_look_for on external_writes (look_at) where look_at is not null;

-- The backend that is making the call.
alter table step_results add backend integer;

-- Backends that have held a lock, until the attempts that they left are released.
create table backends (
  id integer primary key,
  missing_since timestamptz
);
