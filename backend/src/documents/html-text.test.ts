import { expect, it } from 'vitest';
import { cleanText } from './clean-text.ts';
import { htmlText } from './html-text.ts';
import { createAllowance } from './limits.ts';

const read = (html) => cleanText(htmlText(html, createAllowance()));

it.each([
  '<div style="DISPLAY : none !important"><b>Secret</b></div>',
  '<div hidden>Secret</div>',
  '<div style="visibility:hidden">Secret</div>',
  '<div style="opacity:0.0">Secret</div>',
  '<div style="font-size:0"><span style="font-size:2em">Secret</span></div>',
  '<div style="font-size:1px">Secret</div>',
  '<div style="max-height:0;overflow:hidden">Secret</div>',
  '<div style="position:absolute;left:-9999px">Secret</div>',
  '<font color="#FFF">Secret</font>',
  '<div style="background:#000"><i style="color:rgb(0, 0, 0)">Secret</i></div>',
  '<p class="a pre">Secret</p><style><!-- /* c */ h1, p.pre { display: none } --></style>',
  '<title>Secret</title><script>Secret</script><!-- Secret --><img alt="Secret">',
])('leaves out hidden text: %s', (html) => {
  expect(read(`<p>Shown</p>${html}`)).toBe('Shown');
});

it.each([
  '<div style="font-size:0"><p style="font-size:14px">Shown</p></div>',
  '<div style="opacity:0.9;font-size:0.9em;line-height:0">Shown</div>',
  '<table bgcolor="#224422"><tr><td style="color:white">Shown</td></tr></table>',
  '<style>@media (max-width:600px){.wide{display:none}}</style><p class="wide">Shown</p>',
  '<style>table .hero{background:#000}</style><p class="hero" style="color:#fff">Shown</p>',
  '<h1><a href="https://shop.example">Shown</a></h1>',
  '<blockquote style="border:none">Shown</blockquote>',
])('keeps visible text as it is: %s', (html) => {
  expect(read(html)).toBe('Shown');
});

it('keeps table cells apart, empty ones too', () => {
  expect(read('<table><tr><td>10<td>20<tr><th>Oak<td><td>30</table>')).toBe('10 | 20\nOak |  | 30');
  expect(read('<table><td>10</td><td>20</td></table>')).toMatch(/^10\W+20$/);
});

it('marks struck text and quotes, and keeps list numbers and escaped markup', () => {
  expect(read('<s>4</s>6 chairs')).toBe('[struck out: 4] 6 chairs');
  expect(read('<blockquote type="cite">Old</blockquote>New')).toBe('> Old\n\nNew');
  expect(read('<ol start="3"><li>&lt;b&gt; &amp;amp;</ol>')).toBe('3. <b> &amp;');
});
