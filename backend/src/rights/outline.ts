import { labelFor } from '../clients/index.ts';
import type { Section } from './explanation.ts';
import type { Assessment, Findings, Generation, CaseRecord } from './record.ts';
import { asText, listed, momentIn } from './wording.ts';

type Facts = NonNullable<Section['facts']>;
type Moment = (at: Date) => string;

const VERDICTS = {
  approved: 'Approved the model’s answer',
  changed: 'Changed the model’s answer, and approved it',
  rejected: 'Discarded the model’s answer',
};

/** The whole record in words, for the page and the PDF. */
export function outlineOf(record: CaseRecord): Section[] {
  const moment: Moment = (at) => momentIn(record.timeZone, at);
  const { process, inputs, droppedFields, writes } = record;
  return [
    {
      heading: 'The run',
      facts: [
        ['Process', `${process.title}, version ${process.version}`],
        ['Received', `${moment(record.receivedAt)} (${record.timeZone})`],
        ['Run id', record.mode === 'test' ? `${record.run} (a test run)` : record.run],
      ],
    },
    ...record.assessments.flatMap((assessment) => [
      answerSection(assessment),
      ...assessment.generations.flatMap((each) => generationSections(each, moment)),
    ]),
    {
      heading: 'What was sent on',
      paragraphs: writes.length === 0 ? ['Nothing.'] : [],
      facts: writes.map(({ title, generation, state, target, at }) => [
        title,
        `${target}: ${state}, ${moment(at)}, generation ${generation}`,
      ]),
    },
    {
      heading: 'What came in',
      paragraphs:
        droppedFields.length > 0 ? [`Dropped, and never stored: ${listed(droppedFields)}.`] : [],
      facts: inputs.map(({ label, value, readByModel }) => [
        `${label} (${readByModel ? 'read by the model, less personal details' : 'not given to the model'})`,
        asText(value),
      ]),
    },
  ];
}

function answerSection({ title, model, provider, promptVersion, fields, answer }: Assessment) {
  const facts: Facts = [
    ['Model', `${asText(model)}, through ${asText(provider)}`],
    ['Prompt version', asText(promptVersion)],
    ...Object.entries(fields).map(([name, value]): Facts[0] => [labelFor(name), asText(value)]),
    ...answer.criteria.map((criterion): Facts[0] => [
      `${criterion.label} (weight ${criterion.weight})`,
      [
        criterion.description,
        `Rating: ${asText(criterion.rating)}. ${asText(criterion.explanation)}`,
        `Evidence: ${asText(criterion.evidence)}`,
      ].join('\n'),
    ]),
    ...resultOf(answer),
  ];
  return { heading: `${title}: the model’s answer`, facts };
}

function resultOf({ score, values }: Findings): Facts {
  const facts: Facts = values.map(({ label, value, meaning }) => [label, meaning ?? asText(value)]);
  return score === null ? facts : [['Score', `${score} out of 100`], ...facts];
}

function generationSections(each: Generation, moment: Moment): Section[] {
  const { generation, requestedAt, contest, verdict } = each;
  const sections = each.decisions.map(
    ({ signedBy, signedAt, reviewMs, changes, signed, reason, verdict: theirs }): Section => ({
      heading: `Decision, generation ${generation}`,
      facts: [
        ['Signed', `${signedBy}, ${moment(signedAt)}, after ${Math.round(reviewMs / 1000)} s`],
        ['Verdict', VERDICTS[theirs]],
        ...changes.map(({ label, from, to }): Facts[0] => [
          label,
          `From: ${asText(from)}\nTo: ${asText(to)}`,
        ]),
        ...(signed ? resultOf(signed) : []),
        ['Reason', reason || 'None given'],
      ],
    }),
  );
  if (!contest) return sections;
  const contested: Section = {
    heading: `Contest, generation ${generation}`,
    paragraphs: verdict ? [] : ['It is waiting for a different reviewer.'],
    facts: [
      ['Recorded', `${asText(contest.recordedBy)}, ${moment(requestedAt)}`],
      ['Representations', asText(contest.representations)],
    ],
  };
  return [contested, ...sections];
}
