import { expect, test } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { connection } from "./fixtures/dashboard";

test("the palette finds jobs, messages and room posts by their words, and opens each", async ({ office, floor }) => {
  const ada = await office.agent("ada");
  await office.createJob({ title: "Mend the checkout", description: "It times out under load." });
  const message = await ada.sendMessage({
    content: "After last night's deploy, the **checkout** times out for guests.",
  });
  const room = await office.openRoom({ title: "Payments", participants: ["ada"] });
  await ada.postInRoom(room.id, { content: "Three times today the checkout lost a cart." });
  await ada.postInRoom(room.id, { content: "Lunch?" });

  async function search(words: string): Promise<void> {
    await floor.keyboard.press("Control+k");
    await floor.getByRole("combobox", { name: "Command" }).fill(words);
  }
  const found = (heading: string) => floor.getByRole("group", { name: heading }).getByRole("option");

  // Until the page is drawn, nothing listens for the keys.
  await expect(connection(floor)).toHaveText("Live");
  await search("TIMES checkout");
  await expect(found("Room posts")).toHaveText(/ada in Payments.*checkout lost a cart/);
  await expectAccessible(floor);
  await found("Room posts").click();
  const transcript = floor.getByRole("log", { name: "Transcript" });
  await expect(transcript.locator("[aria-current]")).toContainText("lost a cart");
  await floor.getByRole("searchbox").clear();
  await expect(transcript).toContainText("Lunch?");

  await search("guests deploy");
  await found("Messages").click();
  await expect(floor).toHaveURL(new RegExp(`/history/threads/${message.id}$`));
  // Arriving on a page closes the palette, so the arrival must be over before it opens again.
  await expect(floor.getByRole("list", { name: "Delegations" })).toBeVisible();

  await search("in nothing at all");
  await expect(floor.getByText("No job, message or room post has these words.")).toBeVisible();
  await floor.getByRole("combobox", { name: "Command" }).fill("load mend");
  await expect(found("Jobs")).toHaveText(/#1 Mend the checkout/);
  await ada.sendMessage({ to: "lead", content: "Look at this", priority: "high" });
  await floor.getByLabel("Dismiss the notice").click();
  await expect(floor.getByRole("combobox", { name: "Command" })).toHaveValue("load mend");
  await floor.getByRole("combobox", { name: "Command" }).focus();
  await floor.keyboard.press("ArrowDown");
  await floor.keyboard.press("Enter");
  await expect(floor.getByRole("dialog", { name: "Mend the checkout" })).toBeVisible();
});
