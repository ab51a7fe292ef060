import { sql } from "drizzle-orm";
import { rowsOf } from "@/db/database";
import { offices, type SearchKind, searchSegments } from "@/db/schema";
import type { Services } from "../context";
import { buildSegment } from "./build-segment";
import type { Pace } from "./pace";
import { SEARCHED, type Shelf } from "./searched-texts";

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

  constructor(
    private readonly services: Services,
    private readonly pace: Pace,
  ) {}

  /** Says when it has more to do. */
  async run(): Promise<Date | null> {
    const now = (): number => this.services.clock.now().getTime();
    // Each shelf gets its turn before any gets another, so one long history keeps no other waiting.
    const resumed = this.round.length > 0;
    if (!resumed) this.round = this.changedShelves(await this.marks());
    let taken = false;
    for (let shelf = this.round.shift(); shelf; shelf = this.round.shift()) {
      const outcome = await buildSegment(this.services, shelf, this.pace.begin());
      taken ||= outcome === "taken";
      if (outcome === "complete") this.complete.set(nameOf(shelf), shelf.mark);
      if (outcome !== "built") continue;
      this.complete.delete(nameOf(shelf));
      return new Date(now());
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
