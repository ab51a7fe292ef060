import { sql } from "drizzle-orm";
import { rowsOf } from "@/db/database";
import { offices, type SearchKind, searchSegments } from "@/db/schema";
import type { Services } from "../context";
import { buildSegment } from "./build-segment";
import { SEARCHED, type Shelf } from "./searched-texts";

/** With more events than this while a segment was built, the server is busy. */
const BUSY_EVENTS = 20;
/** A busy server then rests for this many times as long, so the index takes a twentieth of its time at most. */
const REST_FACTOR = 19;
const TAKEN_RETRY_MS = 10_000;

interface OfficeMark {
  id: string;
  last_seq: number;
  /** Retention deletes segments and logs nothing. */
  segments: number;
}

/** Fills the search index behind the writes, one segment a run. Any number of instances may do so. */
export class Indexer {
  /** How each office stood when a shelf of it was last found complete. */
  private readonly complete = new Map<string, string>();
  private round: (Shelf & { mark: string })[] = [];
  private restUntil = 0;

  constructor(private readonly services: Services) {}

  /** Says when it has more to do. */
  async run(): Promise<Date | null> {
    const now = (): number => this.services.clock.now().getTime();
    if (now() < this.restUntil) return new Date(this.restUntil);
    const before = await this.marks();
    // Each shelf gets its turn before any gets another, so one long history keeps no other waiting.
    const resumed = this.round.length > 0;
    if (!resumed) this.round = this.changedShelves(before);
    let taken = false;
    for (let shelf = this.round.shift(); shelf; shelf = this.round.shift()) {
      const began = now();
      const outcome = await buildSegment(this.services, shelf);
      taken ||= outcome === "taken";
      if (outcome === "complete") this.complete.set(nameOf(shelf), shelf.mark);
      if (outcome !== "built") continue;
      this.complete.delete(nameOf(shelf));
      const busy = eventCount(await this.marks()) - eventCount(before) > BUSY_EVENTS;
      this.restUntil = now() + (busy ? REST_FACTOR * (now() - began) : 0);
      return new Date(this.restUntil);
    }
    if (resumed) return new Date(now());
    return taken ? new Date(now() + TAKEN_RETRY_MS) : null;
  }

  private marks(): Promise<OfficeMark[]> {
    return rowsOf(
      this.services.db,
      sql`select id, last_seq::float8, (select count(*)::int from ${searchSegments} s where s.office_id = o.id) as segments
        from ${offices} o`,
    );
  }

  private changedShelves(marks: OfficeMark[]): Indexer["round"] {
    const kinds = Object.keys(SEARCHED) as SearchKind[];
    return marks
      .flatMap(({ id, last_seq, segments }) =>
        kinds.map((kind) => ({ officeId: id, kind, mark: `${last_seq} ${segments}` })),
      )
      .filter((shelf) => this.complete.get(nameOf(shelf)) !== shelf.mark);
  }
}

function nameOf({ officeId, kind }: Shelf): string {
  return `${officeId} ${kind}`;
}

function eventCount(marks: OfficeMark[]): number {
  return marks.reduce((sum, { last_seq }) => sum + last_seq, 0);
}
