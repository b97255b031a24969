import { prepareOutgoing } from '../../steps/index.ts';
import { RelayError } from '../../support/index.ts';
import { ErrorSummary, type Errors, Form, Select, TextArea } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { to } from '../paths.ts';
import { MaskedText } from '../review/what-was-sent.tsx';
import { type Scope, processIn, scopeOf } from '../scope.ts';
import type { Fields, Site } from '../site.tsx';

export function redactionPreviewRoutes(site: Site): void {
  site.get('/redaction', async (visit) => (
    <Preview scope={await scopeOf(site, visit, 'reviewer', 'operator')} form={{}} errors={{}} />
  ));

  site.post('/redaction', async (visit) => {
    const { form } = visit;
    const scope = await scopeOf(site, visit, 'reviewer', 'operator');
    const { client, aboutPerson } = processIn(scope, Number(form.process));
    const input = { data: { text: form.text ?? '' }, names: form.names?.match(/\S.*/g) ?? [] };
    try {
      const [sent] = prepareOutgoing(client.policy, aboutPerson, input).data.strings;
      return <Preview scope={scope} form={form} errors={{}} masked={sent?.masked} />;
    } catch (error) {
      if (!(error instanceof RelayError)) throw error;
      return [
        422,
        <Preview
          scope={scope}
          form={form}
          errors={{ text: `${error.message} ${error.problem.suggestion}` }}
        />,
      ];
    }
  });
}

function Preview({
  scope,
  form,
  errors,
  masked,
}: {
  scope: Scope;
  form: Fields;
  errors: Errors;
  masked?: string;
}) {
  const options = scope.processes.map(({ id, label }) => ({ value: String(id), label }));
  return (
    <Page title="Try redaction">
      <Heading
        title="Try redaction"
        context="See what a model would be shown. Nothing here is stored, logged or sent on."
      />
      <ErrorSummary errors={errors} />
      <div class="beside">
        <Form action={to('/redaction')} class="card">
          <Select name="process" label="By the rules of" options={options} value={form.process} />
          <TextArea name="text" label="Text" rows={14} value={form.text} errors={errors} />
          <TextArea
            name="names"
            label="Known names (optional)"
            hint="One on each line."
            rows={2}
            value={form.names}
          />
          <button class="primary">Show what would be sent</button>
        </Form>
        {masked !== undefined && (
          <section class="card" tabindex={-1} autofocus>
            <h2>What would be sent</h2>
            <MaskedText text={masked} />
          </section>
        )}
      </div>
    </Page>
  );
}
