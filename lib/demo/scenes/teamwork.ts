import type { Scene } from "../stage";

const COUPON_DIFF = `diff --git a/src/checkout/total.ts b/src/checkout/total.ts
--- a/src/checkout/total.ts
+++ b/src/checkout/total.ts
@@ -12,4 +12,4 @@
 export function total(cart: Cart): number {
-  const discount = cart.coupon.percent / 100;
+  const discount = (cart.coupon?.percent ?? 0) / 100;
   return Math.round(subtotal(cart) * (1 - discount));
 }
`;

const THROTTLE_DIFF = `diff --git a/src/auth/login.ts b/src/auth/login.ts
--- a/src/auth/login.ts
+++ b/src/auth/login.ts
@@ -1,6 +1,10 @@
+import { throttle } from "./throttle";
 import { findUser, verify } from "./users";
${" "}
 export async function login(email: string, password: string) {
+  await throttle(email, { tries: 5, minutes: 15 });
   const user = await findUser(email);
-  return verify(user, password);
+  const session = await verify(user, password);
+  await throttle.reset(email);
+  return session;
 }
`;

export const triageAndFix: Scene = {
  title: "Triage and fix, by turns",
  lines: [
    {
      who: "triage",
      hears: /Find the cause/,
      does: ["Search the logs for checkout 500", "Read src/checkout/total.ts"],
      says: "It is a TypeError on carts with no coupon.\n\n@fixer `total()` reads `cart.coupon.percent` unguarded. Please fix it.",
    },
    {
      who: "fixer",
      hears: /unguarded/,
      does: ["Edit src/checkout/total.ts", "Run npm test -- checkout"],
      says: "Guarded the coupon. All 18 checkout tests pass.",
      changes: { branch: "fix/checkout-coupon", commit: "3f9c2ab", diff: COUPON_DIFF },
    },
    {
      who: "triage",
      hears: /Guarded the coupon/,
      does: ["Replay the failing request"],
      says: "Checkout crashed on carts with no coupon. It is fixed on `fix/checkout-coupon`, and the failing request now succeeds.",
    },
  ],
  async play({ lead, narrate, signal }) {
    narrate("You ask whoever can triage. It delegates with an @fixer line, and the answer climbs back.");
    const content = "Checkout returns 500 for some carts. Find the cause and get it fixed.";
    const { response } = await lead.ask(
      { to: "any:triage", message_type: "request", priority: "high", content },
      { signal },
    );
    narrate(`triage answers: ${response?.content ?? "nothing"}`);
  },
};

export const developmentTeam: Scene = {
  title: "A development team: architects with sub-agents in sandboxes",
  lines: [
    {
      who: "backend",
      hears: /Build wish lists/,
      does: ["Read docs/architecture.md", "Draft the wish_lists table"],
      says: "@api-coder Write `POST` and `GET /wish-lists`.\n@db-tester Try the wish_lists migration on a copy of production.\n@frontend Add a heart button to the product page, calling `/wish-lists`.",
    },
    {
      who: "api-coder",
      hears: /Write `POST`/,
      does: ["Write src/wish-lists/routes.ts", "Run npm test -- wish-lists"],
      says: "Both endpoints are in, with 9 tests.",
    },
    {
      who: "db-tester",
      hears: /migration/,
      does: ["Restore last night's snapshot", "Run the migration", "Roll it back"],
      says: "The migration takes 1.2 s and rolls back cleanly.",
    },
    {
      who: "frontend",
      hears: /heart button to/,
      does: ["Sketch the button's states"],
      says: "@ui-coder Build `<HeartButton>`: optimistic, and usable by keyboard.",
    },
    {
      who: "ui-coder",
      hears: /HeartButton/,
      does: ["Write HeartButton.tsx", "Run the accessibility checks"],
      says: "`<HeartButton>` is ready, and passes the accessibility checks.",
    },
    {
      who: "frontend",
      hears: /accessibility checks/,
      does: ["Review HeartButton.tsx"],
      says: "The heart button is on the product page.",
    },
    {
      who: "backend",
      hears: /Both endpoints/,
      does: ["Run the end-to-end tests"],
      says: "Wish lists work end to end:\n\n- two endpoints, with 9 tests\n- a reversible migration\n- a heart button on the product page",
    },
  ],
  async play({ lead, narrate, signal }) {
    narrate("You ask the server sandbox. Its architect splits the work among its sub-agents and the web architect.");
    const content = "Build wish lists: the API, the table and the button.";
    const { response } = await lead.ask({ to: "sandbox:server", message_type: "request", content }, { signal });
    narrate(
      response ? "backend hears all three results in one turn, and answers you once." : "The request was withdrawn.",
    );
  },
};

export const review: Scene = {
  title: "A result with a diff to review",
  lines: [
    {
      who: "fixer",
      hears: /Throttle failed sign-ins/,
      does: ["Edit src/auth/login.ts", "Run npm test -- auth"],
      says: "An address now gets five tries in 15 minutes. A good sign-in resets the count.",
      changes: { branch: "feat/throttle-sign-ins", commit: "b71e04d", diff: THROTTLE_DIFF },
    },
  ],
  async play({ lead, until }) {
    const { id } = await lead.createJob({
      title: "Throttle failed sign-ins",
      description: "Someone is guessing passwords. Limit the tries for each address.",
      agent_id: "fixer",
      branch_name: "feat/throttle-sign-ins",
      pr_number: 128,
    });
    await until(async () => !["ready", "processing"].includes((await lead.getJob(id)).status));
    return {
      kind: "review",
      id,
      invitation: "Read fixer's diff, then mark the job done or send it back.",
      make: () => lead.updateJob(id, { status: "done" }),
      outcome: async () => `The job "Throttle failed sign-ins" is now ${(await lead.getJob(id)).status}.`,
    };
  },
};
