-- What each process has already taken from its source, as keyed hashes of name and version.
create table source_sightings (
  process_id integer not null references processes,
  sighting_hash text collate "C" not null,
  primary key (process_id, sighting_hash)
);
