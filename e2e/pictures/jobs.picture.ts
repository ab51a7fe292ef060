import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Changes } from "@/lib/contract";
import { root } from "../../scripts/root.mjs";
import { PlayedRunner } from "../../test/office/landing";
import { expect, test } from "../fixtures";

const DISCOUNT = {
  "src/cart.ts": `@@ -1,8 +1,11 @@
+import { discountFor } from "./discounts";
 import type { Cart } from "./types";
${" "}
 /** In cents. */
 export function total(cart: Cart): number {
   const sum = cart.items.reduce((sum, item) => sum + item.price * item.count, 0);
-  return sum + cart.shipping;
+  // Shipping is never discounted.
+  const discount = discountFor(sum);
+  return sum - discount + cart.shipping;
 }
${" "}
`,
  "src/discounts.ts": `@@ -1 +1,5 @@
 export const THRESHOLD = 10_000;
+
+export function discountFor(cents: number): number {
+  return cents > THRESHOLD ? Math.round(cents / 10) : 0;
+}
`,
  "test/cart.test.ts": `@@ -14,2 +14,6 @@
   expect(total(cartOf(2_500))).toBe(3_000);
 });
+
+test("an order over $100 gets 10% off, but its shipping does not", () => {
+  expect(total(cartOf(20_000))).toBe(18_500);
+});
`,
};

function commitOf(branch: string, hunks: Record<string, string>): Changes & { commit: string } {
  const patches = Object.entries(hunks);
  return {
    branch: `crewfloor/${branch}`,
    commit: createHash("sha1").update(branch).digest("hex"),
    diff: patches
      .map(([path, hunk]) => `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n${hunk}`)
      .join(""),
    files: patches.map(([path, hunk]) => ({
      path,
      status: "modified",
      additions: hunk.match(/^\+/gm)?.length ?? 0,
      deletions: hunk.match(/^-/gm)?.length ?? 0,
    })),
  };
}

test("the board, and a job's Review page", async ({ office, openBrowser }) => {
  await office.updateOffice({ name: "Storefront", settings: { offline_after_s: 3600, lease_s: 3600 } });
  const runner = await PlayedRunner.start({ lead: office, as: office.as }, "claude");
  const [codex, gemini] = [await office.agent("codex"), await office.agent("gemini")];

  for (const title of ["Show prices with tax", "Fix the empty cart's layout"]) {
    await office.createJob({ title, agent_id: "codex", status: "done" });
  }
  const job = await office.createJob({
    title: "Give 10% off orders over $100",
    description: "The discount applies to the goods, and not to shipping.",
    agent_id: "claude",
  });
  await runner.agent.reply(String(job.request_id), {
    content: "`total` now takes 10% off goods over $100, rounded to a cent. I added a test for the shipping rule.",
    context: { changes: commitOf("job-3-give-10-off-orders-over-100", DISCOUNT) },
  });
  await runner.check({ output: "> vitest run\n\nTests  48 passed (48)", duration_ms: 6200 });

  const orders = await office.createJob({ title: "Add the orders table", agent_id: "codex", priority: "high" });
  await office.createJob({ title: "Find out why search is slow", agent_id: "gemini" });
  await Promise.all([codex.claimInbox("me"), gemini.claimInbox("me")]);
  const api = await office.createJob({ title: "Serve orders", agent_id: "claude", depends_on: [orders.id] });
  await office.createJob({ title: "Import old orders", agent_id: "codex", depends_on: [orders.id] });
  await office.createJob({ title: "Document orders", agent_id: "gemini", depends_on: [api.id] });

  const page = await openBrowser({ deviceScaleFactor: 1.5, reducedMotion: "reduce", locale: "en-GB" });
  const photograph = (name: string): Promise<unknown> => page.screenshot({ path: join(root, "docs/images", name) });
  await page.goto(`${office.path}/jobs/${job.number}`);
  await expect(page.getByText("Shipping is never discounted.")).toBeVisible();
  await photograph("review.png");

  await page.setViewportSize({ width: 1440, height: 640 });
  await page.goto(`${office.path}/jobs`);
  await expect(page.getByText("Document orders")).toBeVisible();
  await expect(page.getByText("Show prices with tax")).toBeVisible();
  await expect(page.getByText("Add the orders table").first()).toBeVisible();
  await photograph("board.png");
});
