import type { Assessment, Findings, Generation, CaseRecord } from './record.ts';
import { asText, dayIn, listed } from './wording.ts';

/** Part of a document, which the page and the PDF each lay out in their own way. */
export interface Section {
  heading: string;
  paragraphs?: string[];
  facts?: [label: string, text: string][];
}

type Decision = Generation['decisions'][number];

/**
 * What the person is owed, in plain words. It is put together from the record and by no model, and
 * leaves out reviewers' names and notes.
 */
export function explanationOf(record: CaseRecord): Section[] {
  const decided = record.assessments.flatMap((assessment) => {
    const inForce = assessment.generations.findLast(({ verdict }) => verdict)?.decisions.at(-1);
    return inForce ? { assessment, inForce } : [];
  });
  return [
    ...decided.map((each) => whatWasDecided(record, each.assessment, each.inForce)),
    whatTheAiDid(record),
    ...decided.flatMap(({ assessment, inForce }) => reasons(assessment, inForce)),
    {
      heading: 'If you disagree',
      paragraphs: [
        `You can contest this decision. Reply to this message or write to ${record.client}, quoting ${record.reference ?? record.run}, and say what you think was missed or got wrong. A different person will read what you say and decide again.`,
        'You can also ask for a copy of the information held about you, or for it to be erased.',
      ],
    },
  ];
}

export function asPlainText(sections: Section[]): string {
  const blocks = sections.flatMap(({ heading, paragraphs = [], facts = [] }) => [
    heading,
    ...paragraphs,
    ...facts.map(([label, text]) => `${label}\n${text}`),
  ]);
  return blocks.join('\n\n');
}

function whatWasDecided(
  record: CaseRecord,
  { generations }: Assessment,
  inForce: Decision,
): Section {
  const day = (at: Date) => dayIn(record.timeZone, at);
  const who = `a person at ${record.client}`;
  const opening = inForce.signed
    ? `On ${day(inForce.signedAt)}, ${who} made this decision about you (${record.process.title}). It was not made automatically.`
    : `On ${day(inForce.signedAt)}, ${who} discarded the AI’s assessment of you (${record.process.title}). It led to no outcome.`;
  const contests = generations
    .filter(({ contest }) => contest)
    .map(({ requestedAt, verdict }) => {
      const since = verdict
        ? 'A different person read what you said and decided again.'
        : 'A different person is looking at it again, so it may change.';
      return `We recorded on ${day(requestedAt)} that you contested ${verdict ? 'an earlier' : 'this'} decision. ${since}`;
    });
  return {
    heading: 'What was decided',
    paragraphs: [opening, ...contests],
    facts: inForce.signed?.values.map(({ label, value, meaning }) => [
      label,
      meaning ?? asText(value),
    ]),
  };
}

function whatTheAiDid({ inputs, assessments }: CaseRecord): Section {
  const read = inputs.filter(({ readByModel, value }) => readByModel && value !== null);
  const what =
    read.length > 0
      ? `part of what you sent (${listed(read.map(({ label }) => label))})`
      : 'details about you';
  const isRated = assessments.some(({ answer }) => answer.score !== null);
  const task = isRated
    ? 'It suggested a rating for each criterion, with the words that it relied on. The score comes from the ratings by a fixed formula.'
    : 'It suggested an assessment.';
  return {
    heading: 'What the AI did',
    paragraphs: [
      `An AI model read ${what}. Software first took out personal details, such as your name, contact details and age, though it can miss some. ${task}`,
      'The AI decided nothing. A person was shown what you sent beside its suggestions, and could change any of them.',
    ],
  };
}

function reasons({ answer }: Assessment, { signed }: Decision): Section[] {
  if (!signed || signed.score === null) return [];
  const isPersonsOwn = signed.values.some(({ isAsked }) => isAsked);
  const total = signed.criteria.reduce((sum, { weight }) => sum + weight, 0);
  return [
    {
      heading: 'How you were assessed',
      paragraphs: [
        `Your score was ${signed.score} out of 100. Clear evidence earns all of a criterion’s weight, and partial evidence half.${isPersonsOwn ? ' The person chose the outcome: no score settles it.' : ''}`,
      ],
      facts: signed.criteria.map((criterion, index) => [
        `${criterion.label} (weight ${criterion.weight} of ${total})`,
        reasonFor(criterion, answer.criteria[index]),
      ]),
    },
  ];
}

type Criterion = Findings['criteria'][number];

/** The escape's own wording is for whoever chooses from the list. */
const found = (criterion: Criterion | undefined) =>
  criterion?.rating === 'unclear'
    ? 'The evidence was unclear'
    : (criterion?.meaning ?? 'No rating');

function reasonFor(signed: Criterion, suggested: Criterion | undefined): string {
  const isChanged = signed.rating !== suggested?.rating;
  // The model's sentence was written for a rating that no longer stands.
  const isOutdated = isChanged && signed.explanation === suggested?.explanation;
  const whose =
    isChanged && signed.evidence === suggested?.evidence ? 'It had relied on' : 'Your words';
  return [
    `Looked for: ${signed.description}`,
    `Found: ${found(signed)}.${isOutdated ? '' : ` ${asText(signed.explanation)}`}`,
    isChanged && `The person changed this rating. The AI had suggested: ${found(suggested)}.`,
    typeof signed.evidence === 'string' && `${whose}: “${signed.evidence}”`,
  ]
    .filter(Boolean)
    .join('\n');
}
