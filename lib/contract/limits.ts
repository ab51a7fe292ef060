export const LIMITS = {
  bodyBytes: 4 * 1024 * 1024,
  bodyValues: 250_000,
  fieldBytes: 256 * 1024,
  fileBytes: 25 * 1024 * 1024,
  attachments: 20,
  /** As base64 this is the 5 MB that the strictest vendor takes. */
  modelImageBytes: 3_750_000,
  changedFilesBytes: 1024 * 1024,
  listedChangedFiles: 100,
  footnoteCharacters: 16_000,
  titleCharacters: 200,
  keptActivity: 200,
  nesting: 32,
  batch: 500,
  planDependencies: 10_000,
  page: 500,
  schedules: 500,
  pageBytes: 4 * 1024 * 1024,
  waitSeconds: 55,
} as const;

/** With `grouped`, this many items with one cause are listed as one. Fewer are no crowd. */
export const SMALLEST_GROUP = 4;
