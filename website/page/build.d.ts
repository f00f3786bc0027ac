// build.py writes build.js.

export const ARCHIVES: Record<
  keyof Archives | "numpy",
  { path: string; zipped: number; size: number }
>;
export const PYODIDE: string;
export const LOCK: object;
export const WELCOME: Welcome;
export const LARGEST_STORE: number;
