import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Visitor } from '../visitor.ts';

interface ViewingState {
  visitor: Visitor | undefined;
  path: string;
  now: Date;
  formToken: string;
}

/** What every part of a page may need to know about the request. */
export const Viewing = createContext<ViewingState>({
  visitor: undefined,
  path: '',
  now: new Date(0),
  formToken: '',
});

export const useViewing = () => useContext(Viewing);
