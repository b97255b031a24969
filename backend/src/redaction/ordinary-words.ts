// A word missing from these sets is masked in any case, so a gap costs sense and never privacy.

function words(list: string): ReadonlySet<string> {
  return new Set(list.toUpperCase().trim().split(/\s+/));
}

/** Titles and joining words: masked within a whole name, never alone. */
export const FILLERS = words(`
  mr mrs ms miss mx dr prof sir dame rev jr sr the and of at for from via ltd limited llp plc inc`);

/** Names that are also everyday words. */
export const NAME_WORDS = words(`
  amber an april archer art ash august baker ball banks barber bell berry best bill bird birch
  bishop black bob bond booth brook brown bush butler can carpenter chase cherry church clay cliff
  cook cross daisy dawn day dean do drew faith field fisher ford forest fox frank frost glass gold
  grace grant gray green grey guy hall hardy hazel he heath hill holly hope house hunt hunter iris
  ivy jack jade joy june key king knight lane lily little long love low man march mark marsh mason
  max may mills moss my north olive page park pat pearl penny pine poppy porter price ray read reed
  rich rob rose ruby sharp short small so son stone strong sue summer swift to turner van violet
  walker wall ward waters wells west white will willow winter wise wood woods young`);

/** Words that name a mailbox or a trade, not a person. */
export const ROLE_WORDS = words(`
  account accounts admin billing booking bookings business cafe care centre club company contact
  council customer customers delivery department design designs desk dispatch email enquiries
  enquiry estate facilities finance form front furniture garden general group hello help home homes
  hotel info information interior interiors invoice invoices kitchen kitchens mail manager marketing
  new news newsletter no notifications oak offers office online order orders payments procurement
  project projects purchasing quote quotes reception reply restaurant returns sales school service
  services shop store studio supplies support system team timber trade web website workshop`);
