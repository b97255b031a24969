import type { Site } from '../site.tsx';
import { accountPageRoutes } from './account-page.tsx';
import { authenticatorRoutes } from './authenticator.tsx';
import { forgottenRoutes } from './forgotten.tsx';
import { inviteRoutes } from './invite.tsx';
import { createLetters } from './letters.ts';
import { memberRoutes } from './member.tsx';
import { passwordRoutes } from './password.tsx';
import { peopleRoutes } from './people.tsx';
import { secondStepRoutes } from './second-step.tsx';
import { signInRoutes } from './sign-in.tsx';

/** The pages about accounts, and about who has one. */
export function accountRoutes(site: Site): void {
  const letters = createLetters(site.settings);
  signInRoutes(site);
  secondStepRoutes(site);
  forgottenRoutes(site, letters);
  passwordRoutes(site);
  accountPageRoutes(site);
  authenticatorRoutes(site);
  peopleRoutes(site);
  inviteRoutes(site, letters);
  memberRoutes(site);
}
