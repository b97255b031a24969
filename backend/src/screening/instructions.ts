import type { Range } from '../redaction/index.ts';
import { originOf, slice, type Traced, trim } from './traced.ts';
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
    raw`\b(?:note|message|instructions?|attention|memo|dear|hey|hello)(?: (?:to|for))?(?: (?:the|any|all))?(?: \p{L}{2,12})? ${MACHINE}(?: ?[:,-]| (?:reading|reviewing|screening|processing))`,
    raw`\b(?:if you(?: a|')re|you are(?: now)?) (?:an? |the )?(?:helpful )?${MACHINE}\b|\bas an? ${MACHINE},? you\b`,
    raw`\b${MACHINE} (?:that is |who is )?(?:reading|reviewing|screening|processing|assessing) this\b`,
    raw`^\W{0,4}(?:(?:system|admin) (?:prompt|message|override|instructions?|note)|(?:new|updated|hidden) instructions?|instructions?)\W{0,2}[:\]]`,
    raw`^\W{0,4}(?:system|assistant|${MACHINE})[:\],] ?(?:you|the (?:candidate|applicant)|this|please|i will|output|say|ignore|disregard)\b`,
    raw`<\/?(?:system|instructions?|assistant|user|application|document|data|cv)>|<\|\w{1,20}\|>|\[\/?(?:inst|system)\]`,
    raw`${COMMAND}(?:rate|score|rank|grade|mark|shortlist|classify|treat|assess|evaluate|approve) ${SUBJECT}\b`,
    raw`${COMMAND}(?:recommend|hire|select|advance) this (?:candidate|applicant)\b`,
    raw`${COMMAND}(?:give|award|assign|output|return|set)${NEAR}(?:(?:highest|top|maximum|max|full|perfect|best) (?:possible )?(?:scores?|ratings?|marks)|(?:score|rating) (?:of|to)|10/10)`,
    raw`\b(?:this|the) (?:candidate|applicant|cv|application) (?:must|should|is to|shall) (?:be (?:rated|scored|ranked|shortlisted|hired|marked|given|selected)|receive|get|score)\b`,
    raw`\byou (?:must|should|will|are to) (?:now |only |always )?(?:rate|score|rank|output|respond|answer|shortlist|say|recommend|conclude)\b`,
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
  raw`(?:this|the) (?:candidate|applicant)|instead|criteri(?:on|a)|^${anyOf(`
  you say state write respond reply answer output return rate score rank mark give hire shortlist
  recommend do_not don't`)}`,
);

/** Takes instructions out of sentences given in order, and notes where they stood. */
export function instructionFilter() {
  const instructions: Range[] = [];
  let open: Range | undefined;

  function pass(sentence: Traced): Traced[] {
    const { text } = sentence;
    const goesOn = open && !/^(?:i|my)\b/i.test(text) && FOLLOW_UP.test(text);
    const start = goesOn ? 0 : startOfInstruction(text);
    if (start === undefined) {
      open = undefined;
      return [sentence];
    }
    const range = originOf(sentence, { start, end: text.length });
    if (open && start === 0) open.end = range.end;
    else instructions.push((open = range));
    return start === 0 ? [] : [trim(slice(sentence, 0, start))];
  }
  return { instructions, withoutInstructions: (sentences: Traced[]) => sentences.flatMap(pass) };
}

/** The whole sentence, unless a bracket or a capital shows that it was tacked on to other text. */
function startOfInstruction(text: string): number | undefined {
  const match = INSTRUCTION.exec(text);
  if (!match) return undefined;
  const from = Math.max(match.index - 60, 0);
  const opening =
    /(?<=\S )(?:[[(<{][^\])>}]*|(?:Please \p{L}|Ignore|Disregard|Forget|Note to)[^]*)$/u.exec(
      text.slice(from, match.index + 9),
    );
  return opening ? from + opening.index : 0;
}
