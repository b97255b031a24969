import type { ComponentChildren } from 'preact';
import { to } from '../paths.ts';
import { Form } from './form.tsx';
import { useViewing } from './viewing.ts';

interface PageProps {
  /** It stays in the browser's history, so it holds no content. */
  title: string;
  narrow?: boolean;
  children: ComponentChildren;
}

export function Page({ title, narrow, children }: PageProps) {
  return (
    <html lang="en-GB">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · Relay`}</title>
        <link rel="icon" href={to('/assets/icon.svg')} />
        <link rel="stylesheet" href={to('/assets/relay.css')} />
      </head>
      <body>
        <a class="skip" href="#main">
          Skip to the content
        </a>
        <Masthead />
        <main id="main" class={narrow ? 'narrow' : undefined}>
          {children}
        </main>
      </body>
    </html>
  );
}

function Masthead() {
  const { visitor } = useViewing();
  return (
    <header class="masthead">
      <a class="brand" href={to('/')}>
        <img src={to('/assets/icon.svg')} alt="" width="24" height="24" />
        Relay
      </a>
      {visitor && (
        <Form action={to('/sign-out')} class="account">
          <span>{visitor.session.name}</span>
          <button class="link">Sign out</button>
        </Form>
      )}
    </header>
  );
}
