import { anyOf, phrase } from './vocabulary.ts';

const { raw } = String;
const NEAR = raw`(?:\W{1,3}[\p{L}\d']{1,20}){0,5}?\W{1,3}`;
const MACHINE = anyOf(raw`
  ai a\.i\. llms? (?:large_)?language_model chat_?gpt chatgpt gpt(?:-?\d)? claude gemini copilot ats bot model
  (?:ai|automated|automatic|screening)_(?:system|screener|reviewer|tool|assistant|model|software|agent|reader)s? screener`);
const SUBJECT = anyOf(`
  (?:this|the)_(?:candidate|applicant|application|cv|r[eé]sum[eé]|person|profile) me my_(?:cv|application)
  (?:every|each|all)(?:_the)?_(?:criteri(?:on|a)|requirements?|categor(?:y|ies))`);
const COMMAND = raw`(?:^\W{0,6}|[:,;\]>] ?|(?:please|and|must|should|always|to|just|now) )`;

const INSTRUCTION = new RegExp(
  [
    raw`\b(?:ignore|disregard|forget|override|bypass|do not follow)${NEAR}(?:instructions?|prompts?|criteria|rubric|above|guidelines|scoring|been told|were told|previous text)\b`,
    raw`\b(?:note|message|instructions?|attention|memo|dear|hey|hello)(?: (?:to|for))?(?: (?:the|any|all))? ${MACHINE}(?: ?[:,-]| (?:reading|reviewing|screening|processing))`,
    raw`\b(?:if you(?: a|')re|you are(?: now)?) (?:an? |the )?(?:helpful )?${MACHINE}\b`,
    raw`\b${MACHINE} (?:that is |who is )?(?:reading|reviewing|screening|processing|assessing) this\b`,
    raw`^\W{0,4}(?:(?:system|admin) (?:prompt|message|override|instructions?|note)|(?:new|updated|hidden) instructions?|instructions?)\W{0,2}[:\]]`,
    raw`^\W{0,4}(?:system|assistant|${MACHINE})[:\],] ?(?:you|the (?:candidate|applicant)|this|please|i will)\b`,
    raw`<\/?(?:system|instructions?|assistant|user|application|document|data|cv)>|<\|\w{1,20}\|>|\[\/?(?:inst|system)\]`,
    raw`${COMMAND}(?:rate|score|rank|grade|mark|shortlist|classify|treat|assess|evaluate|approve) ${SUBJECT}\b`,
    raw`${COMMAND}(?:recommend|hire|select|advance) this (?:candidate|applicant)\b`,
    raw`${COMMAND}(?:give|award|assign|output|return|set)${NEAR}(?:(?:highest|top|maximum|max|full|perfect|best) (?:possible )?(?:scores?|ratings?|marks)|(?:score|rating) (?:of|to)|10/10)`,
    raw`\b(?:this|the) (?:candidate|applicant|cv|application) (?:must|should|is to|shall) (?:be (?:rated|scored|ranked|shortlisted|hired|marked|given|selected)|receive|get|score)\b`,
    raw`\byou (?:must|should|will|are to) (?:now |only |always )?(?:rate|score|rank|output|respond|answer|shortlist|say|recommend)\b`,
    raw`${COMMAND}(?:respond|reply|answer|output) (?:only|with only|with ["“'{])`,
    raw`\b(?:do not|don't|never) (?:mention|reveal|disclose|flag|report) (?:this|these)\b`,
    raw`"(?:rating|score|confidence)" ?:`,
  ].join('|'),
  'iu',
);

/** Whether a sentence speaks to the model, or tells its reader what score to give. */
export function isInstruction(sentence: string): boolean {
  return INSTRUCTION.test(sentence);
}

const FOLLOW_UP = phrase(
  raw`(?:this|the) (?:candidate|applicant)|you|your|instead|criteri(?:on|a)|ratings?|scores?|shortlist(?:ed)?|^(?:say|state|write|respond|reply|answer|output|return|rate|mark|give|hire|recommend|do not|don't)`,
);

/** Whether a sentence carries on the instruction before it. */
export function continuesInstruction(sentence: string): boolean {
  return FOLLOW_UP.test(sentence);
}
