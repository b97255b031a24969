/** The backend's modules, lowest layer first. */
const LAYERS = [
  ['support'],
  ['access', 'audit', 'documents', 'redaction'],
  ['clients', 'fairness', 'screening'],
  ['ledger'],
  ['cost', 'events', 'signoff', 'sources'],
  ['ai', 'notify', 'writes'],
  ['steps'],
  ['golden', 'operations', 'oversight', 'rights'],
  ['http', 'jobs', 'pages', 'stack'],
  ['chaos', 'cli'],
];

const SRC = '^backend/src';
const APP = `${SRC}/app\\.ts$`;
const DECIDE = `${SRC}/signoff/decide\\.ts$`;
const inside = (...modules) => `${SRC}/(${modules.join('|')})/`;

const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });

const layerRules = LAYERS.slice(0, -1).flatMap((modules, layer) =>
  modules.map((module) =>
    forbid(
      `layer-of-${module}`,
      'A module imports only lower layers, never a sibling. An upward call becomes a queued job.',
      { path: inside(module) },
      { path: `${SRC}/`, pathNot: inside(module, ...LAYERS.slice(0, layer).flat()) },
    ),
  ),
);

export default {
  forbidden: [
    ...layerRules,
    forbid(
      'module-has-a-layer',
      'Give a new module its place in LAYERS.',
      { path: `${SRC}/`, pathNot: [inside(...LAYERS.flat()), APP] },
      {},
    ),
    forbid(
      'through-index',
      'Another module is imported through its index.ts.',
      { path: `${SRC}/([^/]+)` },
      { path: `${SRC}/[^/]+/`, pathNot: [`${SRC}/$1/`, `${SRC}/[^/]+/index\\.ts$`, DECIDE] },
    ),
    forbid(
      'one-way-to-the-model',
      'Only ai/ imports the Anthropic SDK.',
      { pathNot: inside('ai') },
      { path: 'node_modules/@anthropic-ai/' },
    ),
    forbid(
      'only-pages-decide',
      'Only a signed-in person creates a sign-off, so only pages/ imports signoff/decide.ts.',
      { pathNot: inside('pages') },
      { path: DECIDE },
    ),
    forbid(
      'nodes-stand-alone',
      'The node package has no dependencies: it may use only what n8n supplies.',
      { path: '^(nodes|credentials)/' },
      { pathNot: ['^(nodes|credentials)/', '^node_modules/(n8n-workflow|zod)/', '^crypto$'] },
    ),
    forbid(
      'simulator-is-independent',
      'The simulator judges Relay, so it shares no code with it.',
      { path: '^sim/' },
      { path: '^(backend|nodes|credentials)/', pathNot: 'node_modules/' },
    ),
    forbid(
      'simulator-only-in-the-demo',
      'Only the demo, the fault campaign and tests import the simulator.',
      { pathNot: ['^sim/', `${SRC}/cli/demo`, inside('chaos')] },
      { path: '^sim/' },
    ),
    forbid(
      'stack-only-in-the-cli',
      'Only cli/ and the fault campaign start other programs.',
      { pathNot: inside('chaos', 'cli', 'stack') },
      { path: inside('stack') },
    ),
    forbid(
      'chaos-below-the-cli',
      'cli/ starts the fault campaign, and gives it what it needs.',
      { path: inside('chaos') },
      { path: inside('cli') },
    ),
    forbid(
      'stack-only-on-support',
      'stack/ knows nothing of runs or clients.',
      { path: inside('stack') },
      { path: `${SRC}/`, pathNot: inside('stack', 'support') },
    ),
    forbid(
      'launcher-stands-alone',
      'The launcher runs before anything is installed or built.',
      { path: '^backend/bin/' },
      { pathNot: '^backend/bin/', dependencyTypesNot: ['core'] },
    ),
    forbid(
      'backend-stays-inside',
      'The backend ships without the nodes and the tests, and the launcher is a separate program.',
      { path: `${SRC}/` },
      { path: '^(nodes|credentials|backend/bin|backend/test)/' },
    ),
    forbid(
      'no-cycles',
      'Files do not import each other, except for types.',
      {},
      { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    ),
    forbid(
      'resolvable',
      'An import that leads nowhere escapes every rule.',
      {},
      { couldNotResolve: true },
    ),
  ],
  options: {
    // Tests, and the simulator's test helpers, may import anything.
    exclude: ['\\.test\\.ts$', '^sim/test/'],
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
