import type { Handle } from "../cast";
import type { Line, Performance, Scene } from "../stage";
import { ended } from "./rooms";

interface Plan {
  /** What it says when asked for a proposal, by round. */
  proposals: string[];
  /** Whose proposal it votes for, by round. */
  favourites: Handle[];
}

/** Proposals are numbered as they arrive, so a voter looks its favourite up. */
function inSwarm(who: Handle, hears: RegExp, { proposals, favourites }: Plan): Line {
  const says = async ({ me, cue }: Performance): Promise<string> => {
    const room = await me.getRoom(cue.context?.session_id ?? "");
    if (room.phase !== "voting") return proposals[room.round - 1] ?? "I stand by my last proposal.";
    return `VOTE ${room.proposals.find(({ handle }) => handle === favourites[room.round - 1])?.number ?? 1}`;
  };
  return { who, hears, says };
}

export const campaign: Scene = {
  title: "A campaign planned by swarm",
  lines: [
    inSwarm("strategy", /launch campaign/i, {
      proposals: [
        "@analyst Who is likeliest to want a wish list?",
        "Email the 8,000 customers who left a cart, and lead with the video.",
      ],
      favourites: ["strategy", "strategy"],
    }),
    {
      who: "analyst",
      hears: /likeliest/,
      does: ["Query abandoned_carts, last 30 days"],
      says: "The 8,000 customers who left a cart this month.",
    },
    { who: "strategy", hears: /left a cart this month/, says: "Email the 8,000 customers who left a cart." },
    inSwarm("creative", /launch campaign/i, {
      proposals: ["@copywriter Give me one idea for a short video.", "Make the video, and put it on the home page."],
      favourites: ["creative", "strategy"],
    }),
    { who: "copywriter", hears: /one idea/, does: ["Draft five ideas"], says: "People unwrap what they wished for." },
    { who: "creative", hears: /unwrap what/, says: "A video of customers opening their gifts." },
  ],
  async play(stage) {
    const { id } = await stage.lead.openRoom({
      title: "Wish list launch campaign",
      mode: "swarm",
      participants: ["strategy", "creative"],
      task: "Plan the launch campaign for wish lists, on a budget of $5,000.",
    });
    stage.narrate("Two directors consult their sub-agents, propose and vote. A tie brings another round.");
    const { round, result } = await ended(stage, id);
    stage.narrate(result ? `They agree in round ${round}: ${result}` : "The room was ended first.");
  },
};

export const tie: Scene = {
  title: "A vote that you settle",
  lines: [
    inSwarm("backend", /new service/i, { proposals: ["Call it `wishes`."], favourites: ["backend"] }),
    inSwarm("frontend", /new service/i, { proposals: ["Call it `genie`."], favourites: ["frontend"] }),
  ],
  async play({ lead, until }) {
    const { id } = await lead.openRoom({
      title: "A name for the new service",
      mode: "swarm",
      participants: ["backend", "frontend"],
      max_rounds: 1,
    });
    const { proposals } = await until(async () => {
      const room = await lead.getRoom(id);
      return (room.phase === "picking" || room.status === "ended") && room;
    });
    return {
      kind: "vote",
      id,
      invitation: "Each architect voted for its own name. Pick one.",
      make: () => {
        const proposal_id = proposals.find(({ handle }) => handle === "frontend")?.id;
        return lead.resolveAttention(id, { action: "pick", proposal_id });
      },
      outcome: async () => `The room's result: ${(await lead.getRoom(id)).result ?? "none"}`,
    };
  },
};
