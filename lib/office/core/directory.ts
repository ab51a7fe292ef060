import { eq } from "drizzle-orm";
import type { Database } from "@/db/database";
import { offices } from "@/db/schema";
import { only } from "@/db/statements";
import { isUuid } from "@/lib/contract";
import {
  addressOf,
  type Member,
  selectEveryone,
  selectEveryoneIfFew,
  selectMember,
  selectNamed,
} from "./members/member";
import type { OfficeState } from "./offices/office-state";
import { officeState } from "./offices/office-state";

/** A verb that asks for more of a large office's members than this is given them all in one statement. */
const SINGLE_READS = 6;

/**
 * Offices and their members as one verb sees them, each read at most once. A small office is read whole. A large one is
 * read a member at a time, so that a message between two of its agents costs no more for there being a thousand.
 */
export class Directory {
  private readonly offices = new Map<string, OfficeState>();
  private readonly rosters = new Map<string, Member[]>();
  private readonly members = new Map<string, Member>();
  private readonly large = new Set<string>();
  private singleReads = 0;

  constructor(
    private readonly db: Database,
    known: OfficeState[],
  ) {
    for (const office of known) this.remember(office);
  }

  remember(office: OfficeState): OfficeState {
    this.offices.set(office.id, office);
    return office;
  }

  async office(id: string): Promise<OfficeState> {
    const known = this.offices.get(id);
    return known ?? this.remember(officeState(only(await this.db.select().from(offices).where(eq(offices.id, id)))));
  }

  async officeBySlug(slug: string): Promise<OfficeState | undefined> {
    const known = [...this.offices.values()].find((office) => office.slug === slug);
    if (known) return known;
    const [row] = await this.db.select().from(offices).where(eq(offices.slug, slug));
    return row && this.remember(officeState(row));
  }

  /** Everyone who is in the office now, oldest first. */
  async roster(officeId: string): Promise<Member[]> {
    return (await this.everyone(officeId)).filter((member) => !member.removed_at);
  }

  /** The roster, and those who have been removed. */
  async everyone(officeId: string): Promise<Member[]> {
    return this.rosters.get(officeId) ?? this.keep(officeId, await selectEveryone(this.db, { officeId }));
  }

  /** Reads an office's members now, if they are few. */
  async readAhead(officeId: string): Promise<void> {
    if (this.rosters.has(officeId) || this.large.has(officeId)) return;
    const members = await selectEveryoneIfFew(this.db, { officeId });
    if (members.length > 0) this.keep(officeId, members);
    else this.large.add(officeId);
  }

  /** Anyone of any office, present or removed, by an id that came from the database. */
  async member(id: string): Promise<Member> {
    const known = this.members.get(id);
    if (known) return known;
    const member = only(await selectMember(this.db, { id }));
    this.members.set(id, member);
    if (++this.singleReads > SINGLE_READS && this.large.has(member.office_id)) await this.everyone(member.office_id);
    return member;
  }

  /** Whoever is in the office now with this `handle_key` or id. */
  async named(officeId: string, key: string): Promise<Member | undefined> {
    const matches = ({ id, handle_key, office_id, removed_at }: Member): boolean =>
      (id === key || handle_key === key) && office_id === officeId && !removed_at;
    await this.readAhead(officeId);
    if (this.rosters.has(officeId) || ++this.singleReads > SINGLE_READS)
      return (await this.everyone(officeId)).find(matches);
    const member = (await selectNamed(this.db, { officeId, key, id: isUuid(key) ? key : null })).find(matches);
    if (member) this.members.set(member.id, member);
    return member;
  }

  async address(id: string, inOfficeId: string): Promise<string> {
    await this.readAhead(inOfficeId);
    return addressOf(await this.member(id), inOfficeId);
  }

  async system(officeId: string): Promise<Member> {
    const known = [...this.members.values()].find(({ kind, office_id }) => kind === "system" && office_id === officeId);
    const member = known ?? (await this.named(officeId, "system"));
    return only(member ? [member] : []);
  }

  /** Call after changing an agent or a sandbox. */
  forgetMembers(): void {
    this.rosters.clear();
    this.members.clear();
  }

  private keep(officeId: string, members: Member[]): Member[] {
    this.rosters.set(officeId, members);
    for (const member of members) this.members.set(member.id, member);
    return members;
  }
}
