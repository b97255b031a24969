import js from '@eslint/js';
import { n8nCommunityNodesPlugin } from '@n8n/eslint-plugin-community-nodes';
import n8nNodesBase from 'eslint-plugin-n8n-nodes-base';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

const SOURCE = ['{nodes,credentials,sim,backend/src}/**/*.{ts,tsx}', 'backend/bin/**/*.js'];
const TESTS = ['**/*.test.ts'];

const n8nCommunity = n8nCommunityNodesPlugin.configs.recommended;

export default defineConfig(
  globalIgnores(['**/dist/', '**/dist.draft/', '.relay/', 'coverage/']),
  { linterOptions: { noInlineConfig: true } },

  {
    name: 'All code',
    files: ['**/*.{ts,tsx,mts,js,mjs}'],
    extends: [js.configs.recommended, tseslint.configs.recommended],
    rules: {
      eqeqeq: 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name=/^(assert|check|sample)$/]',
          message:
            'fast-check returns a promise. Without await, the test passes before it has run.',
        },
      ],
      'no-warning-comments': ['error', { terms: ['todo', 'fixme'] }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    name: 'Scripts for the browser',
    files: ['backend/assets/*.js'],
    languageOptions: {
      globals: { CSS: 'readonly', document: 'readonly', localStorage: 'readonly' },
    },
  },
  {
    name: 'Source, with types',
    files: SOURCE,
    ignores: TESTS,
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { project: 'tsconfig.json', tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      // tsc reports these, and knows Node's globals.
      'no-undef': 'off',
      '@typescript-eslint/consistent-type-assertions': ['error', { assertionStyle: 'never' }],
      '@typescript-eslint/no-explicit-any': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allowAny: false, allowBoolean: false, allowNullish: false, allowRegExp: false },
      ],
    },
  },

  // From here on, the rules of `n8n-node lint` (@n8n/node-cli), for the node package alone. Those
  // that are off are off there too: they contradict the community plugin or n8n's own types.
  { plugins: { 'n8n-nodes-base': n8nNodesBase } },
  {
    name: 'n8n: manifests',
    files: ['package.json', 'nodes/**/*.node.json'],
    extends: [n8nCommunity],
    languageOptions: { parser: tseslint.parser, parserOptions: { extraFileExtensions: ['.json'] } },
    rules: n8nNodesBase.configs.community.rules,
  },
  {
    name: 'n8n: credentials',
    files: ['credentials/**/*.ts'],
    extends: [n8nCommunity],
    rules: {
      ...n8nNodesBase.configs.credentials.rules,
      'no-console': 'error',
      'n8n-nodes-base/cred-class-field-documentation-url-miscased': 'off',
      'n8n-nodes-base/cred-class-field-type-options-password-missing': 'off',
    },
  },
  {
    name: 'n8n: nodes',
    files: ['nodes/**/*.ts'],
    extends: [n8nCommunity],
    rules: {
      ...n8nNodesBase.configs.nodes.rules,
      'no-console': 'error',
      'n8n-nodes-base/node-class-description-inputs-wrong-regular-node': 'off',
      'n8n-nodes-base/node-class-description-outputs-wrong': 'off',
      'n8n-nodes-base/node-param-type-options-max-value-present': 'off',
    },
  },
);
