import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import {
  type ZodTypeProvider,
  jsonSchemaTransform,
  jsonSchemaTransformObject,
  serializerCompiler,
  validatorCompiler,
} from 'fastify-type-provider-zod';
import { createAdmission } from './admission.ts';
import { createAuthenticator } from './authenticate.ts';
import { catalogueRoutes } from './catalogue-routes.ts';
import { API_VERSION, MAX_REQUEST_BYTES } from './contract.ts';
import { healthRoutes } from './health-routes.ts';
import { type MetricsParts, metricsRoutes } from './metrics-routes.ts';
import { refuse, refuseUnknownRoute } from './refusals.ts';
import type { RouteParts } from './route.ts';
import { runRoutes } from './run-routes.ts';
import { refuseWhileStopping } from './shutdown.ts';
import { stepRoutes } from './step-routes.ts';
import { subscriptionRoutes } from './subscription-routes.ts';

type ApiParts = Omit<RouteParts, 'auth' | 'admission'> & MetricsParts;

/** The API for n8n, as a Fastify plugin. */
export async function api(scope: FastifyInstance, given: ApiParts): Promise<void> {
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

  const auth = createAuthenticator(given.database, given.engine.directory);
  const parts = { ...given, auth, admission: createAdmission(given.capacity, auth) };
  refuseWhileStopping(scope, given.engine.stopping);
  metricsRoutes(scope, given);
  scope.addHook('onRoute', parts.admission.guard);
  const groups = [healthRoutes, catalogueRoutes, runRoutes, stepRoutes, subscriptionRoutes];
  for (const addRoutes of groups) addRoutes(scope.withTypeProvider<ZodTypeProvider>(), parts);
  scope.get('/openapi.json', { schema: { hide: true } }, () => scope.swagger());
  // Refused in the hook, so that no body is read.
  scope.all('/v1/*', { schema: { hide: true }, onRequest: refuseUnknownRoute }, refuseUnknownRoute);
}
