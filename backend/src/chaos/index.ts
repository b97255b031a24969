export { runCampaign, type CampaignReport } from './campaign.ts';
export { FULL_SIZE, SHORT_SIZE } from './plan.ts';
