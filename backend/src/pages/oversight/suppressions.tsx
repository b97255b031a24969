import type { Client } from '../../clients/index.ts';
import { addressIn, changeSuppressions } from '../../oversight/index.ts';
import { ErrorSummary, type Errors, Form, Input, Select } from '../kit/form.tsx';
import { Heading, Page } from '../kit/layout.tsx';
import { to } from '../paths.ts';
import type { Site, Visit } from '../site.tsx';
import { type Visitor, clientsWhere, notFound } from '../visitor.ts';

const PATH = '/oversight/suppressions';

/** The clients that the visitor operates and that send messages. */
export function clientsThatMessage(visitor: Visitor): Client[] {
  return clientsWhere(visitor, 'operator').filter(({ policy }) =>
    Object.values(policy.targets).some(({ message }) => message),
  );
}

export function suppressionRoutes(site: Site): void {
  site.get(PATH, (visit) => show(visit, {}));

  // A check is posted too, so that no address stays in a browser's history.
  site.post(PATH, async (visit) => {
    const { visitor, form } = visit;
    const client = clientsThatMessage(visitor).find(({ slug }) => slug === form.client);
    if (!client) throw notFound();
    const address = addressIn(form.address ?? '');
    if (address === undefined) {
      return [422, show(visit, { errors: { address: 'Give one mail address.' } })];
    }
    if (form.action === 'added' || form.action === 'removed') {
      const change = { client, action: form.action, addresses: [address] } as const;
      await changeSuppressions(site, change, visitor.session.personId);
    }
    const isListed = await site.directory.isSuppressed(client, address);
    const result = `This address is ${isListed ? '' : 'not '}on ${client.policy.name}’s list.`;
    return show(visit, { result });
  });
}

function show({ visitor, form }: Visit, { result, errors }: { result?: string; errors?: Errors }) {
  const options = clientsThatMessage(visitor).map(({ slug, policy }) => ({
    value: slug,
    label: policy.name,
  }));
  if (options.length === 0) throw notFound();
  return (
    <Page title="Suppression list" narrow>
      <ErrorSummary errors={errors ?? {}} />
      {result && (
        <p class="notice" role="status">
          {result}
        </p>
      )}
      <Heading
        title="Suppression list"
        context="No message is sent to an address on the list. Relay keeps only hashes, so it can check an address and cannot show the list."
      />
      <Form action={to(PATH)} class="card">
        <Select name="client" label="Client" value={form.client} options={options} />
        <Input
          name="address"
          type="email"
          label="Mail address"
          autocomplete="off"
          value={form.address}
          errors={errors}
        />
        <div class="actions">
          <button>Check</button>
          <button name="action" value="added">
            Add
          </button>
          <button name="action" value="removed">
            Remove
          </button>
        </div>
      </Form>
    </Page>
  );
}
