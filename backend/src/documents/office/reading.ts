import { createMeter, type Meter } from './refusals.ts';

/** Shared by all the stories of one document. */
export interface Reading {
  hidden: string[];
  meter: Meter;
  /** Pictures the size of a page, which may be scans. */
  pagePictures: { behindText: boolean }[];
}

export function startReading(): Reading {
  return { hidden: [], meter: createMeter(), pagePictures: [] };
}

const PAGE_POINTS = { short: 5.5 * 72, long: 7.5 * 72 };
const LEAST_CHARACTERS_ON_STATIONERY = 100;

export function notePicture({ pagePictures }: Reading, points: number[], behindText = false): void {
  if (Math.min(...points) >= PAGE_POINTS.short && Math.max(...points) >= PAGE_POINTS.long) {
    pagePictures.push({ behindText });
  }
}

/** A picture behind a fair amount of text is stationery. Any other may be a page that would be lost. */
export function mayHoldScans({ pagePictures }: Reading, text: string): boolean {
  return (
    pagePictures.some(({ behindText }) => !behindText) ||
    text.length < pagePictures.length * LEAST_CHARACTERS_ON_STATIONERY
  );
}
