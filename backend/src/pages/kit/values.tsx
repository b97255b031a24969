import type { ComponentChildren } from 'preact';
import { type Field, labelFor } from '../../clients/index.ts';
import { type Mail, type ReadFile, fileSchema, mailSchema } from '../../documents/index.ts';
import type { Json, JsonObject } from '../../support/index.ts';
import { type Mark, MarkedText } from './marked-text.tsx';

const day = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

/** A value in the client's words. */
export function inWords(field: Field, value: Json = null): string {
  if (typeof value === 'object') return field.isFlag ? 'Not flagged' : 'Not given';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'number')
    return value.toLocaleString('en-GB', { maximumFractionDigits: 20 });
  if (field.type === 'date') return day.format(new Date(value));
  return field.type === 'choice' ? labelFor(value) : value;
}

export function Fact({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** Text from outside, kept from changing the direction of what stands around it. */
export function Quoted({ children }: { children: string }) {
  return <bdi class="quoted">{children}</bdi>;
}

interface ValuesProps {
  fields: Field[];
  values: JsonObject;
  /** Passages to highlight, by field. */
  marks?: Map<string, Mark[]>;
}

export function labelWithSection({ section, label, isFlag }: Field): string {
  return section && !isFlag ? `${section}: ${label.toLowerCase()}` : label;
}

export function Values({ fields, values, marks }: ValuesProps) {
  const plain = fields.filter(({ type }) => type !== 'mail' && type !== 'file');
  const mails = fields.flatMap(({ type, name }) =>
    type === 'mail' ? (mailSchema.safeParse(values[name]).data ?? []) : [],
  );
  const files = fields.flatMap(({ type, name }) => {
    const file = type === 'file' && fileSchema.safeParse(values[name]).data;
    return file ? { file, marks: marks?.get(name) } : [];
  });
  return (
    <>
      {plain.length > 0 && (
        <dl class="facts">
          {plain.map((field) => (
            <Fact label={labelWithSection(field)}>
              <MarkedText
                text={inWords(field, values[field.name])}
                marks={marks?.get(field.name) ?? []}
              />
            </Fact>
          ))}
        </dl>
      )}
      {mails.map((mail) => (
        <MailView mail={mail} />
      ))}
      {mails
        .flatMap((mail) => mail.documents ?? [])
        .map((file) => (
          <FileView file={file} />
        ))}
      {files.map((each) => (
        <FileView {...each} />
      ))}
    </>
  );
}

function MailView({ mail }: { mail: Mail }) {
  const headers = {
    From: mail.fromName ? `${mail.fromName} <${mail.from}>` : mail.from,
    'Reply to': mail.replyTo === mail.from ? '' : mail.replyTo,
    Subject: mail.subject,
    Attachments: mail.attachments.join(', '),
  };
  return (
    <>
      <dl class="facts">
        {Object.entries(headers).map(
          ([label, value]) =>
            value && (
              <Fact label={label}>
                <Quoted>{value}</Quoted>
              </Fact>
            ),
        )}
      </dl>
      <p class="letter">
        <Quoted>{mail.text || 'The message has no text of its own.'}</Quoted>
      </p>
      {mail.history && (
        <details>
          <summary>Earlier messages</summary>
          <p class="letter">
            <Quoted>{mail.history}</Quoted>
          </p>
        </details>
      )}
    </>
  );
}

function FileView({ file, marks = [] }: { file: ReadFile; marks?: Mark[] }) {
  const scanned = file.pages.filter(({ ocr }) => ocr).map(({ number }) => number);
  return (
    <>
      <dl class="facts">
        <Fact label="File">
          <Quoted>{file.name || 'Unnamed'}</Quoted>
        </Fact>
        {file.ocr && (
          <Fact label="Read from a scan">
            {scanned.length === 1 ? 'Page' : 'Pages'} {scanned.join(', ')}. Check names and figures
            against the original.
          </Fact>
        )}
      </dl>
      <p class="letter">
        <MarkedText text={file.text || 'No text could be read in this picture.'} marks={marks} />
      </p>
      {file.hidden.length > 0 && (
        <details open>
          <summary>Hidden text, which the model was not shown</summary>
          <p class="letter">
            <Quoted>{file.hidden.join('\n')}</Quoted>
          </p>
        </details>
      )}
    </>
  );
}
