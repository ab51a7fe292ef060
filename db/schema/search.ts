import { index, integer, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { crewfloor, time, wholeNumber } from "./columns";

export type SearchKind = "message" | "post" | "job";

/**
 * The search index of an office's texts of one kind whose numbers lie in a range. A segment is never changed: when one of
 * its texts is, a trigger on that text's table deletes it. Whatever no segment covers is searched by reading it, so the
 * index can be deleted at any time, and backups leave it out.
 */
export const searchSegments = crewfloor
  .table(
    "search_segments",
    {
      id: uuid().primaryKey(),
      office_id: uuid().notNull(),
      kind: text().$type<SearchKind>().notNull(),
      after_seq: wholeNumber().notNull(),
      through_seq: wholeNumber().notNull(),
      /** The size of its texts. */
      bytes: integer().notNull(),
      pages: integer().notNull(),
      /** Set while an instance builds it. After this time another may begin again. */
      draft_until: time(),
    },
    (t) => [index("search_segments_by_seq").on(t.office_id, t.kind, t.through_seq)],
  )
  .enableRLS();

/** For each gram whose hash leads to this page, the texts that have it. `segment-pages.ts` has the format. */
export const searchPages = crewfloor
  .table(
    "search_pages",
    {
      segment_id: uuid()
        .notNull()
        .references(() => searchSegments.id, { onDelete: "cascade" }),
      number: integer().notNull(),
      postings: text().notNull(),
    },
    (t) => [primaryKey({ columns: [t.segment_id, t.number] })],
  )
  .enableRLS();

export type SearchSegmentRow = typeof searchSegments.$inferSelect;
