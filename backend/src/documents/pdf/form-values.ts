import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { z } from 'zod';

const HIDDEN_FLAGS = 0b10_0010;

const annotationSchema = z.object({
  subtype: z.string().nullish(),
  annotationFlags: z.number().catch(0),
  fieldName: z.string().catch(''),
  alternativeText: z.string().catch(''),
  fieldValue: z.union([z.string().transform((one) => [one]), z.array(z.string())]).catch([]),
  options: z.array(z.object({ exportValue: z.string(), displayValue: z.string() })).catch([]),
  checkBox: z.boolean().catch(false),
  radioButton: z.boolean().catch(false),
  exportValue: z.string().catch(''),
  buttonValue: z.string().catch(''),
  contentsObj: z.object({ str: z.string() }).catch({ str: '' }),
});
type Annotation = z.infer<typeof annotationSchema>;

/** What has been typed into a page's fields or over it. None of it is in the page's text. */
export async function formValues(page: PDFPageProxy) {
  const annotations = z.array(annotationSchema).parse(await page.getAnnotations());
  const linesOf = (isHidden: boolean) =>
    annotations
      .filter(({ annotationFlags }) => Boolean(annotationFlags & HIDDEN_FLAGS) === isHidden)
      .map(describe)
      .filter(Boolean);
  return { text: linesOf(false).join('\n'), hidden: linesOf(true) };
}

function describe(annotation: Annotation): string {
  if (annotation.subtype === 'FreeText') return annotation.contentsObj.str;
  const value = valueOf(annotation);
  return value && `${annotation.alternativeText || annotation.fieldName}: ${value}`;
}

function valueOf({ fieldValue, options, ...field }: Annotation): string {
  if (field.checkBox) return fieldValue.includes(field.exportValue) ? '[x]' : '[ ]';
  if (field.radioButton) return fieldValue.includes(field.buttonValue) ? field.buttonValue : '';
  const labels = new Map(options.map((option) => [option.exportValue, option.displayValue]));
  return fieldValue.map((value) => labels.get(value) ?? value).join(', ');
}
