import type { Room } from "../../contract";
import type { Scene, Stage } from "../stage";

export function ended({ lead, until }: Stage, id: string): Promise<Room> {
  return until(async () => {
    const room = await lead.getRoom(id);
    return room.status === "ended" && room;
  });
}

export const peerRoom: Scene = {
  title: "A room of peers, with decisions",
  lines: [
    {
      who: "fixer",
      hears: /what broke last time/,
      does: ["Read the incident notes"],
      says: "Offsets skipped rows whenever an order was added mid-scroll.",
    },
  ],
  async play({ as, beat, narrate, until, lead }) {
    const [backend, frontend] = [as("backend"), as("frontend")];
    const { id } = await backend.openRoom({
      title: "Paging the orders API",
      participants: ["frontend", "fixer"],
      context: { objective: "Agree how the orders list pages.", files: ["src/orders/routes.ts"] },
    });
    narrate("backend opens a room. Only a mention wakes another agent.");
    await backend.postInRoom(id, { content: "I would like cursors in place of page numbers." });
    await beat(2.5);
    await frontend.postInRoom(id, { content: "That suits infinite scroll. @fixer what broke last time?" });
    await until(async () => (await lead.listRoomMessages(id)).data.some(({ handle }) => handle === "fixer"));
    await beat(2.5);
    await backend.updateRoomContext(id, { add_decisions: ["Page by cursor, never by offset."] });
    await beat(2);
    await frontend.postInRoom(id, { content: "Fifty a page fills two screens." });
    await frontend.updateRoomContext(id, {
      add_decisions: ["A page holds 50 orders."],
      add_files: ["web/orders/list.tsx"],
    });
    narrate("Two decisions are in the room's shared context. The room stays open.");
  },
};

export const standUp: Scene = {
  title: "A room that asks everyone",
  lines: [
    { who: "backend", hears: /Stand-up/, says: "Wish lists are merged. Nothing blocks me." },
    { who: "frontend", hears: /Stand-up/, says: "Polishing the orders page." },
    { who: "triage", hears: /Stand-up/, says: "No new bugs since the checkout fix." },
  ],
  async play(stage) {
    const task = "Stand-up: what are you working on?";
    const { id } = await stage.lead.openRoom({
      title: "Stand-up",
      mode: "broadcast",
      participants: ["backend", "frontend", "triage"],
      task,
    });
    const { result } = await ended(stage, id);
    stage.narrate(`The room ends by itself, with ${result?.length ?? 0} answers as its result.`);
  },
};

export const releaseNotes: Scene = {
  title: "A room with a leader",
  lines: [
    {
      who: "release",
      hears: /release notes/,
      says: "@fixer Which bugs were fixed in 2.4?\n@frontend Which screens are new in 2.4?",
    },
    { who: "fixer", hears: /Which bugs/, does: ["Read the git log"], says: "The checkout crash." },
    { who: "frontend", hears: /Which screens/, says: "Wish lists." },
    { who: "release", hears: /checkout crash/, says: "Version 2.4 adds wish lists, and fixes a crash at checkout." },
  ],
  async play(stage) {
    const { id } = await stage.lead.openRoom({
      title: "Notes for 2.4",
      mode: "orchestrated",
      leader: "release",
      participants: ["release", "fixer", "frontend"],
      task: "Write the release notes.",
    });
    stage.narrate(`Only release is asked. It delegates, then sums up: ${(await ended(stage, id)).result ?? "nothing"}`);
  },
};
