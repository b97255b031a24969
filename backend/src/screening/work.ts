import { anyOf, phrase } from './vocabulary.ts';

// These lists never decide what is kept in an ordinary line. They decide whether the rest of a
// sentence or line goes with the personal detail that it stands beside.

export const JOB_TITLE = anyOf(`
  accountant administrator advis[eo]r analyst apprentice architect assistant associate auditor
  book_?keeper buyer carpenter cashier chef cleaner clerk consultant controller co_?ordinator designer
  developer director driver editor electrician engineer executive graduate intern joiner journalist
  lawyer lead leader lecturer manager marketer mechanic midwife nurse officer operative operator
  paralegal pharmacist planner plumber practitioner professional programmer receptionist recruiter
  representative researcher scientist secretary solicitor specialist supervisor surveyor teacher
  technician tester therapist trainee trainer tutor waiter waitress welder worker writer`);

const VERB = anyOf(`
  administ(?:er|rat) advis analy[sz] assess audit automat budget build coach cod co_?ordinat creat
  deliver deploy design develop draft handl implement improv increas introduc launch learn maintain
  manag mentor migrat negotiat operat organi[sz] prepar process produc reconcil recruit reduc report
  research resolv review schedul speciali[sz] supervis support teach test (?:re)?train writ`);

const CRAFT = anyOf(`
  experienced? skill(?:s|ed)? proficien(?:t|cy) expert(?:ise)? knowledge competent certified strong
  certificat(?:e|ion)s? qualified qualifications? degree diploma bsc msc mba phd nvq gcses? a_levels? fluent
  speaks? using uses? used knows? familiar responsible led built ran wrote learnt taught oversaw
  years'?_(?:of|in|as) worked work(?:s|ing)?_(?:in|with|as) payroll accounts accounting book_?keeping
  ledgers? invoices? finance software systems? projects? clients? customers? patients? pupils staff
  employees teams? sales marketing management engineering development administration compliance law
  ltd plc llp university college`);

const TOOL = anyOf(String.raw`
  agile android angular autocad aws azure c\+\+ c# cad crm css django docker excel figma git html
  hubspot ios java javascript jira kotlin kubernetes linux matlab \p{L}{0,8}sql node\.js oracle
  photoshop php power_bi powerpoint prince2 python quickbooks react rust salesforce sap scrum seo
  tableau terraform typescript vat xero`);

const WORK = phrase(`${JOB_TITLE}s?|${VERB}(?:e|e?s|n?ed|n?ing)?|${CRAFT}|${TOOL}`);

/** Whether the words say something of work, skill or training. */
export function speaksOfWork(text: string): boolean {
  return WORK.test(text);
}
