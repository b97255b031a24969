// Closed classes of English and of business writing. None names a particular person or firm.

function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Titles and joining words: masked within a whole name, never alone. */
export const FILLERS = words(`
  mr mrs ms miss mx dr prof sir dame rev jr sr the and of at for from via ltd limited llp plc inc`);

export const TITLES = words(`
  mr mrs ms miss mx dr prof professor sir dame lord lady rev messrs mme mlle herr frau`);

/** Lower-case words that sit inside names. */
export const PARTICLES = words(`
  al ap bin binti da das de del della delle dem den der des di do dos du el ibn la le ten ter van
  von y zu`);

/** Words of grammar, which no name starts or ends with. */
export const GRAMMAR = words(`
  a about after against all also although among amongst an and any are as at be because been before
  being between both but by can cannot could dear did does during each either every except for from
  had has have he hello her here hereby hereinafter hey hi his how however i if in including into is
  it its me must my neither no nor not notwithstanding now of on once only or other otherwise our
  per please provided re regarding shall she should since so such than thank thanks that the their
  then there therefore these they this those through to under unless until upon us was we were what
  when where whereas whereof whether which while who whom whose why with within without would yes
  you your`);

export const CALENDAR = words(`
  january february march april may june july august september october november december jan feb mar
  apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mon
  tue tues wed thu thur thurs fri sat sun mondays tuesdays wednesdays thursdays fridays saturdays
  sundays christmas xmas easter`);

/** Abbreviations and newer words that the word list lacks. */
export const SHORTHAND = words(`
  ai am api approx apt asap attn bacs bic bst cc ceo cfo cif cm co coo cpi crm csv cto cv cvs diy
  doc docx dob eea esq est eta etc eu eur exw faq faqs fca fob fsc ft fw fwd fyi gaap gbp gcse gcses
  gdpr gif gmt hmrc hr html iban id ie eg ifrs ii iii incoterms internet ip ipr iso iv ix jpeg jpg
  kg kpi kpis mdf mm msc bsc mba nb nda ni nvq ok paye pc pdf phd pm png po pp pps ps qty ref rpi
  rrp saas sku sla sms sow sql ssn tbc tel tupe tv txt uk url usa usd utc vat vi vii viii wifi xi
  xii xiii xiv xls xlsx xv xvi xvii xviii xix xx english bona fide majeure mutatis mutandis
  rata facie alia pari passu atm dvd cd usb led uv`);

/** What ends a firm's name, without its full stops. */
export const LEGAL_FORMS = words(`
  ab ag aps bhd bv cic co company corp corporation gmbh inc incorporated kg kk limited llc lllp llp
  lp ltd ltda nv oy plc pllc pte pty pvt sa sarl sas sdn spa srl ulc`);

/** What a contract calls its parties and its own parts. */
export const CONTRACT_WORDS = words(`
  addendum adviser advisor affiliate affiliates agency agent agreement amendment annex appendix
  article assignee assignor author background bank borrower broker business buyer carrier clause
  client company consultant contract contractor corporation customer date dated dealer deed developer
  director distributor effective employee employer executive exhibit firm franchisee franchisor fund
  group guarantor indemnitee investor landlord lender lessee lessor licence license licensee licensor
  manager manufacturer member operator owner page parent parties partner partnership party principal
  producer product products provider publisher purchaser recipient recitals representative reseller
  schedule section seller service services shipper signed sponsor subcontractor subsidiary supplier
  tenant term terms territory trust trustee user vendor witness witnesseth`);

/** Words that say what kind of firm it is, and not which. */
export const TRADE_WORDS = words(`
  associates association bank capital college communications consulting council enterprises
  financial foundation fund global group health holding holdings industries institute insurance
  international investments management media national network partners partnership products services
  society solutions systems technologies technology trust university ventures`);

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

/** Jobs, which stand next to a firm's name in a signature. */
export const OFFICES = words(`
  ceo cfo chair chairman counsel director directors founder manager officer president secretary
  treasurer`);

/** Public bodies and their acts. The word says what kind, and is nobody's surname. */
export const INSTITUTIONS = words(`
  act agency authority commission committee consulate convention court courts department embassy
  government hospital ministry office parliament police republic school treaty tribunal`);
