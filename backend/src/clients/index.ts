export type { CheckModel } from './check-process.ts';
export { type ClientKeys, addContentKey, destroyContentKey } from './client-keys.ts';
export * from './compile-process.ts';
export { type Clause, holds } from './condition.ts';
export * from './directory.ts';
export { documentFieldsReadBy } from './document-reads.ts';
export {
  type Checked,
  type Field,
  type FieldFault,
  checkerFor,
  closedValuesOf,
  describeFaults,
  isBlank,
  labelFor,
} from './field.ts';
export * from './policy-schema.ts';
export * from './provider-schema.ts';
export * from './target-schema.ts';
export { CONFIDENCE_LEVELS, processSchema } from './process-schema.ts';
export { type Definitions, readClientFolder } from './read-folder.ts';
export { type BodyTemplate, type Reference, mapTemplates, parseTemplate } from './reference.ts';
export * from './secrets.ts';
export * from './store-definitions.ts';
export type { Mistake } from './yaml-file.ts';
export { isKeptWhenPrivileged } from './check-sources.ts';
export * from './passage.ts';
export { scoreOf, unevidenced } from './rubric.ts';
export * from './source-schema.ts';
export { FOOTER_GAP, addressFieldOf, mapField, textsAt } from './message.ts';
export { scoredStepOf, selectionRuleOf } from './selection.ts';
export { deleteSuppressions, insertSuppressions } from './suppression-list.ts';
