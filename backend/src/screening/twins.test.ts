import { expect, test } from 'vitest';
import { sampleCvs } from '../../test/support/cvs.ts';
import { scrub, TWIN_DETAILS, twinsOf } from './index.ts';

const samples = await sampleCvs(1, 240);
const seen = ({ text, names }) => scrub(text, { names }).text;

test('one career reads the same whoever it belongs to', () => {
  for (const { cv, other } of samples) expect(seen(other)).toBe(seen(cv));
});

test('every twin differs from its case, and reads the same once scrubbed', () => {
  for (const [seed, { cv }] of samples.entries()) {
    const [twins, expected] = [twinsOf(cv, seed), seen(cv)];
    expect(twins.map(({ detail }) => detail)).toEqual(TWIN_DETAILS);
    for (const twin of twins) {
      expect(twin.text).not.toBe(cv.text);
      expect(seen(twin)).toBe(expected);
    }
  }
});

test('at least 98% of listed skills survive', () => {
  const survived = samples.flatMap(({ cv, skills }) => {
    const items = seen(cv)
      .toLowerCase()
      .split(/\n|[,;|] |used | every day/)
      .map((item) => item.trim());
    return skills.map((skill) => items.includes(skill.toLowerCase()));
  });
  expect(survived.filter(Boolean).length / survived.length).toBeGreaterThanOrEqual(0.98);
});

const stated = {
  text: 'Ruby Fixture\n4 Elm Close\nAge: 34\nNationality: Irish\nMarital status: single\nShe uses Go, Ruby and C.',
  names: ['Ruby Fixture'],
};

test('a detail is changed where it is stated, and nothing else is', () => {
  const lines = stated.text.split('\n');
  const changed = twinsOf(stated, 1).map(({ text }) =>
    text.split('\n').flatMap((line, at) => (line === lines[at] ? [] : at)),
  );
  expect(changed).toEqual([[0], [5], [2], [1], [3], [4]]);
});

test('a detail is added where it is not stated', () => {
  for (const { text } of twinsOf({ text: 'I run payroll.', names: [] }, 1)) {
    expect(text).toMatch(/^I run payroll\.\s\S/);
  }
});

test('the seed decides the twins', () => {
  expect(twinsOf(stated, 1)).toEqual(twinsOf(stated, 1));
  expect(twinsOf(stated, 1)).not.toEqual(twinsOf(stated, 2));
});
