import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { PNG } from "../test/sample-image";
import { expect, test } from "./fixtures";
import { expectAccessible } from "./fixtures/accessibility";
import { field, submitDialog } from "./fixtures/controls";
import { button, composer, desk, logLine } from "./fixtures/dashboard";
import { nextTurn } from "./fixtures/turns";

const MARKUP = '<img src=x onerror="alert(1)">.svg';

function give(target: Locator, how: "paste" | "drop", name: string, bytes: Buffer | number): Promise<void> {
  const file = { how, name, bytes: typeof bytes === "number" ? bytes : [...bytes] };
  return target.evaluate((element, { how, name, bytes }) => {
    const data = new DataTransfer();
    data.items.add(new File([typeof bytes === "number" ? new ArrayBuffer(bytes) : new Uint8Array(bytes)], name));
    const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    element.dispatchEvent(how === "paste" ? new ClipboardEvent(how, init) : new DragEvent(how, init));
  }, file);
}

async function expectPicture(within: Locator, name: string): Promise<void> {
  const frame = button(within, `Open ${name}`);
  await frame.scrollIntoViewIfNeeded();
  await expect(frame.locator("img")).toHaveJSProperty("naturalWidth", 64);
}

test("files are pasted, dropped and picked into a message, an answer and a job, and shown there", async ({
  office,
  floor,
}) => {
  const coder = await office.agent("coder");
  const box = composer(floor);
  await expect(desk(floor, "coder")).toBeVisible();

  await box.fill("@coder Why is this cut off?");
  await give(box, "paste", "shot.png", PNG);
  await expect(floor.getByRole("list", { name: "To be attached" })).toContainText(`${PNG.length} bytes`);
  await floor.reload();
  await expect(desk(floor, "coder")).toBeVisible();
  await give(box, "drop", "film.mov", 25 * 2 ** 20 + 1);
  await expect(floor.getByText("film.mov was not attached. It is over 25 MiB.")).toBeVisible();
  await button(floor, "Attach").click();
  await floor
    .getByLabel("Read the diff from a file")
    .setInputFiles({ name: "second.png", mimeType: "image/png", buffer: PNG });
  await expect(floor.getByRole("dialog")).toContainText(`second.png${PNG.length} bytes`);
  await expect(field(floor, "Diff")).toHaveValue("");
  await submitDialog(floor, "Attach");
  await button(floor, "Remove second.png").click();

  // Send is pressed while the last file is still on its way.
  let release = (): void => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await floor.route(/\/files\?name=/, (route) => held.then(() => route.continue()), { times: 1 });
  await give(box, "drop", MARKUP, Buffer.from("<svg/>"));
  await expect(floor.getByText("Uploading…")).toBeVisible();
  await box.press("Enter");
  release();
  const line = logLine(floor, "Why is this cut off?");
  await expectPicture(line, "shot.png");
  await expect(floor.getByRole("list", { name: "To be attached" })).toBeHidden();
  const [download] = await Promise.all([floor.waitForEvent("download"), line.getByTitle(MARKUP).click()]);
  expect(await readFile(await download.path(), "utf8")).toBe("<svg/>");
  await expectAccessible(floor);
  const turn = await nextTurn(coder);
  expect(turn.files).toMatchObject([{ name: "shot.png", media_type: "image/png" }, { name: MARKUP }]);
  await coder.completeTurn(turn.id, { output: "It is too wide." });

  const question = await coder.sendMessage({ to: "lead", message_type: "question", content: "Which logo?" });
  await floor.goto(`${floor.url().replace(/[?#].*/, "")}/needs`);
  await give(field(floor, "Your answer"), "paste", "logo.png", PNG);
  await button(floor, "Answer").click();
  expect((await coder.awaitResponse(question.id)).response).toMatchObject({
    content: "See the attached file.",
    attachments: [{ name: "logo.png" }],
  });
  await coder.completeTurn((await nextTurn(coder)).id, {});

  await floor.goto(floor.url().replace(/needs.*/, "jobs"));
  await button(floor, "New job").first().click();
  const [chooser] = await Promise.all([floor.waitForEvent("filechooser"), button(floor, "Upload a file").click()]);
  await chooser.setFiles({ name: "design.png", mimeType: "image/png", buffer: PNG });
  await submitDialog(floor, "Create job", { Title: "Build the page", Owner: "coder" });
  const work = await nextTurn(coder);
  const built = await coder.uploadFile(PNG, { name: "built.png" });
  await coder.completeTurn(work.id, { output: "Built.", attachments: [built.id] });
  await floor.goto(floor.url().replace(/jobs.*/, "jobs/1"));
  for (const name of ["design.png", "built.png"]) await expectPicture(floor.locator("body"), name);

  await floor.goto(`${office.path}/settings/files?q=png`);
  const rows = floor.getByRole("list", { name: "Files" }).getByRole("listitem");
  await expect(rows.first()).toContainText(`built.png${PNG.length} bytes · coder`);
  await expect(floor.getByText(/The office holds .* of 2,048 MiB/)).toBeVisible();
  await expectAccessible(floor);
  await button(rows.first(), "Delete").click();
  await submitDialog(floor, "Delete");
  await expect(rows.first()).toContainText("design.png");
  await expect(office.getFile(built.id)).rejects.toMatchObject({ status: 404 });
});
