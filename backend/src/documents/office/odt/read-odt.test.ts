import { expect, it } from 'vitest';
import { odt } from '../../../../test/support/office/zipped-files.ts';
import { readOffice } from '../index.ts';

const styles = `
  <text:list-style style:name="L">
    <text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>
    <text:list-level-style-number text:level="2" style:num-format="a" text:display-levels="2"/>
  </text:list-style>
  <text:outline-style style:name="Outline">
    <text:outline-level-style text:level="1" style:num-format="I" style:num-prefix="Part "/>
  </text:outline-style>
  <style:style style:family="text" style:name="Gone"><style:text-properties text:display="none"/></style:style>
  <style:style style:family="text" style:name="White"><style:text-properties fo:color="#ffffff"/></style:style>`;
const p = (text) => `<text:p>${text}</text:p>`;
const item = (content, attributes = '') =>
  `<text:list-item ${attributes}>${content}</text:list-item>`;
const list = (items, attributes = '') =>
  `<text:list text:style-name="L" ${attributes}>${items}</text:list>`;
const read = (body, pages) => readOffice(odt(body, { styles, pages }));

it('numbers headings and lists, which continue or restart', async () => {
  const body = [
    '<text:h text:outline-level="1">Terms</text:h>',
    list(item(p('A') + p('more') + list(item(p('B'))))),
    list(item(list(item(p('C')))) + item(p('D')), 'text:continue-numbering="true"'),
    list(item(p('E')) + item(p('F'), 'text:start-value="9"')),
  ];
  expect((await read(body.join(''))).text).toBe(
    'Part I Terms\n1. A\nmore\n1.a B\n1.b C\n2. D\n1. E\n9. F',
  );
});

it('leaves out deletions, wherever they are kept, and comments', async () => {
  const changes = `<text:tracked-changes><text:changed-region text:id="d"><text:deletion>${p('50')}</text:deletion></text:changed-region></text:tracked-changes>`;
  const body = p(
    `Fee <text:change-start text:change-id="d"/>100<text:change-end text:change-id="d"/>200<office:annotation>${p('No')}</office:annotation>`,
  );
  expect((await read(changes + body)).text).toBe('Fee 200');
});

it('sets apart unseen text', async () => {
  const body = p(
    'Seen<text:span text:style-name="Gone">a</text:span><text:span text:style-name="White">b</text:span>',
  );
  expect(await read(body)).toMatchObject({ text: 'Seen', hidden: ['ab'] });
});

it('reads the pages in use, notes, frames and tables', async () => {
  const pages = ['Standard', 'Unused'].map(
    (name) =>
      `<style:master-page style:name="${name}"><style:header>${p(name)}</style:header></style:master-page>`,
  );
  const body =
    p(
      `Body<text:note><text:note-citation>1</text:note-citation><text:note-body>${p('Note')}</text:note-body></text:note><draw:frame><draw:text-box>${p('Box')}</draw:text-box></draw:frame>`,
    ) +
    `<table:table><table:table-row><table:table-cell table:number-columns-repeated="2">${p('10')}</table:table-cell></table:table-row></table:table>`;
  expect((await read(body, pages.join(''))).text).toBe(
    'Standard\n\nBody[1]\nBox\n10 | 10\n\n[1] Note',
  );
});
