import type { ComponentChildren } from 'preact';
import { to } from '../paths.ts';
import { Masthead } from './masthead.tsx';
import { Shortcuts } from './shortcuts.tsx';

interface PageProps {
  /** It stays in the browser's history, so it holds no content. */
  title: string;
  narrow?: boolean;
  /** The page's keys, each with what it does. */
  shortcuts?: Record<string, string>;
  children: ComponentChildren;
}

export function Page({ title, narrow, shortcuts, children }: PageProps) {
  return (
    <html lang="en-GB">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · Relay`}</title>
        <link rel="icon" href={to('/assets/icon.svg')} />
        <link rel="stylesheet" href={to('/assets/relay.css')} />
        <script type="module" src={to('/assets/shortcuts.js')} />
        <script type="module" src={to('/assets/passages.js')} />
      </head>
      <body>
        <a class="skip" href="#main">
          Skip to the content
        </a>
        <Masthead />
        <main id="main" class={narrow ? 'narrow' : undefined}>
          {children}
        </main>
        {shortcuts && <Shortcuts shortcuts={shortcuts} />}
      </body>
    </html>
  );
}

interface HeadingProps {
  title: ComponentChildren;
  /** Where this is, or what it is of. */
  context?: ComponentChildren;
  children?: ComponentChildren;
}

export function Heading({ title, context, children }: HeadingProps) {
  return (
    <div class="heading">
      <div>
        <h1>{title}</h1>
        {context && <p class="context">{context}</p>}
      </div>
      {children && <div class="actions">{children}</div>}
    </div>
  );
}
