import type { Agent } from "@/lib/contract";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export type Occupant = Pick<Agent, "id" | "kind" | "sandbox" | "is_sub_agent">;

export interface Group<Member extends Occupant> {
  key: string;
  label: string;
  members: Member[];
}

export interface Pod extends Box {
  key: string;
  label: string;
}

export interface FloorPlan {
  width: number;
  desksEnd: number;
  pods: Pod[];
  /** The corner of each member's seat, by id. */
  seats: Map<string, Point>;
  /** Floor that no pod uses. */
  gaps: Box[];
}

/** A seat holds its own bubble, avatar and labels, so none can reach a neighbour's. */
export const SEAT = { width: 164, height: 192, head: { x: 82, y: 72 } } as const;
export const TABLE = { width: 252, height: 220 } as const;
export const WALL_HEIGHT = 64;
export const MARGIN = 20;
const GAP = 12;
const POD = { side: 4, top: 23, bottom: 5 } as const;
const MIN_COLUMNS = 4;
/** Room is kept for this many meetings, so that opening one does not shrink the floor to fit. */
const RESERVED_TABLES = 2;
/** The floor's pane in a laptop's window. The plan ignores the real window, so that a seat is in one place for everyone. */
const USUAL_ASPECT = 1.24;

/** People, then each sandbox with its primary first, then the agents in none. */
export function groupMembers<Member extends Occupant>(members: Member[]): Group<Member>[] {
  const groups = new Map<string, Group<Member>>();
  for (const member of members) {
    if (member.kind === "system") continue;
    const loose = member.kind === "human" ? "People" : "Open desks";
    const key = member.sandbox === null ? `/${loose}` : member.sandbox;
    const group = groups.get(key) ?? { key, label: member.sandbox ?? loose, members: [] };
    group.members.push(member);
    groups.set(key, group);
  }
  for (const group of groups.values()) group.members.sort((a, b) => Number(a.is_sub_agent) - Number(b.is_sub_agent));
  const rank = ({ key }: Group<Member>): number =>
    ({ "/People": -1, "/Open desks": 1 })[key.startsWith("/") ? key : ""] ?? 0;
  return [...groups.values()].sort((a, b) => rank(a) - rank(b));
}

/** Depends on the roster alone: no message, status or meeting moves a seat. Of all widths, it takes the one that shows largest. */
export function planFloor(members: Occupant[]): FloorPlan {
  const groups = groupMembers(members);
  const extent = (plan: FloorPlan): number => Math.max(plan.width / USUAL_ASPECT, planMeetings(plan, 0).height);
  let best = pack(groups, MIN_COLUMNS);
  for (let columns = MIN_COLUMNS + 1; columns <= 2 * Math.sqrt(members.length) + 1; columns++) {
    const plan = pack(groups, columns);
    if (extent(plan) < extent(best)) best = plan;
  }
  return best;
}

interface Row {
  pods: { group: Group<Occupant>; columns: number; x: number }[];
  columns: number;
  lines: number;
  end: number;
}

/** Puts each pod in the first row that has room for it, in as many lines as that row has. */
function pack(groups: Group<Occupant>[], maxColumns: number): FloorPlan {
  const rows: Row[] = [];
  for (const group of groups) {
    const count = group.members.length;
    const roomy = rows.find((row) => row.columns + Math.ceil(count / row.lines) <= maxColumns);
    const last = rows.at(-1);
    // A large pod is better beside what the last row holds, making it deeper, than leaving that row nearly empty.
    const beside = last && count > maxColumns && last.columns <= maxColumns / 4 ? last : undefined;
    const row = roomy ?? beside ?? { pods: [], columns: 0, lines: 1, end: MARGIN - GAP };
    if (!rows.includes(row)) rows.push(row);
    row.lines = Math.max(row.lines, Math.ceil(count / (maxColumns - row.columns)));
    const columns = Math.ceil(count / row.lines);
    row.pods.push({ group, columns, x: row.end + GAP });
    row.columns += columns;
    row.end += GAP + podWidth(columns);
  }
  return place(rows);
}

function podWidth(columns: number): number {
  return columns * SEAT.width + 2 * POD.side;
}

function podHeight(lines: number): number {
  return POD.top + lines * SEAT.height + POD.bottom;
}

function place(rows: Row[]): FloorPlan {
  const right = Math.max(MARGIN + podWidth(MIN_COLUMNS), ...rows.map(({ end }) => end));
  const plan: FloorPlan = {
    width: right + MARGIN,
    desksEnd: WALL_HEIGHT + MARGIN,
    pods: [],
    seats: new Map(),
    gaps: [],
  };
  for (const { pods, lines, end } of rows) {
    const y = plan.desksEnd;
    const bottom = y + podHeight(lines);
    for (const { group, columns, x } of pods) {
      const { key, label, members } = group;
      const [width, height] = [podWidth(columns), podHeight(Math.ceil(members.length / columns))];
      plan.pods.push({ key, label, x, y, width, height });
      if (y + height < bottom) plan.gaps.push({ x, y: y + height, width, height: bottom - y - height });
      members.forEach(({ id }, index) => {
        const [column, line] = [index % columns, Math.floor(index / columns)];
        plan.seats.set(id, { x: x + POD.side + column * SEAT.width, y: y + POD.top + line * SEAT.height });
      });
    }
    if (end < right) plan.gaps.push({ x: end, y, width: right - end, height: bottom - y });
    plan.desksEnd = bottom + GAP;
  }
  return plan;
}

export interface MeetingWing {
  tables: Point[];
  /** Floor that neither a pod nor a table uses, for furniture. */
  spare: Box[];
  /** Of the whole floor. */
  height: number;
}

/** Places for this many tables, and at least one: beside the pods where there is room, then in rows below them. */
export function planMeetings({ width, desksEnd, gaps }: FloorPlan, count: number): MeetingWing {
  const wing: MeetingWing = { tables: [], spare: [], height: desksEnd - GAP + MARGIN };
  const areas = [...gaps];
  let places = 0;
  for (let y = desksEnd; areas.length > 0 || places < Math.max(RESERVED_TABLES, count); ) {
    let area = areas.shift();
    if (!area) {
      area = { x: MARGIN - GAP, y, width: width - 2 * MARGIN + GAP, height: TABLE.height };
      wing.height = y + TABLE.height + MARGIN;
      y += TABLE.height + GAP;
    }
    const fitting = area.height >= TABLE.height ? Math.floor(area.width / (TABLE.width + GAP)) : 0;
    const used = Math.min(fitting, Math.max(1, count) - wing.tables.length);
    for (let index = 1; index <= used; index++) {
      wing.tables.push({ x: area.x + area.width - index * (TABLE.width + GAP) + GAP, y: area.y });
    }
    wing.spare.push({ ...area, width: area.width - used * (TABLE.width + GAP) });
    places += fitting;
  }
  return wing;
}
