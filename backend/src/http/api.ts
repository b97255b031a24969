import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import {
  type ZodTypeProvider,
  jsonSchemaTransform,
  jsonSchemaTransformObject,
  serializerCompiler,
  validatorCompiler,
} from 'fastify-type-provider-zod';
import { createAuthenticator } from './authenticate.ts';
import { catalogueRoutes } from './catalogue-routes.ts';
import { API_VERSION, MAX_REQUEST_BYTES } from './contract.ts';
import { healthRoutes } from './health-routes.ts';
import { refuse, refuseUnknownRoute } from './refusals.ts';
import type { RouteParts } from './route.ts';
import { runRoutes } from './run-routes.ts';
import { stepRoutes } from './step-routes.ts';
import { subscriptionRoutes } from './subscription-routes.ts';

/** The API for n8n, as a Fastify plugin. */
export async function api(scope: FastifyInstance, given: Omit<RouteParts, 'auth'>): Promise<void> {
  scope.setValidatorCompiler(validatorCompiler);
  scope.setSerializerCompiler(serializerCompiler);
  scope.setErrorHandler(refuse);
  scope.addHook('onRoute', (route) => {
    route.bodyLimit = MAX_REQUEST_BYTES;
  });
  await scope.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Relay', version: String(API_VERSION) },
      components: { securitySchemes: { apiKey: { type: 'http', scheme: 'bearer' } } },
    },
    transform: jsonSchemaTransform,
    transformObject: jsonSchemaTransformObject,
  });

  const parts = { ...given, auth: createAuthenticator(given.database, given.engine.directory) };
  const groups = [healthRoutes, catalogueRoutes, runRoutes, stepRoutes, subscriptionRoutes];
  for (const addRoutes of groups) addRoutes(scope.withTypeProvider<ZodTypeProvider>(), parts);
  scope.get('/openapi.json', { schema: { hide: true } }, () => scope.swagger());
  scope.all('/v1/*', { schema: { hide: true } }, refuseUnknownRoute);
}
