import { createHash, randomBytes } from "node:crypto";
import { request } from "node:http";
import { parse } from "content-disposition";
import { describe, expect, it } from "vitest";
import { fileChunks, files } from "@/db/schema";
import { type Actor, type TestOffice, useTestServer } from "@/test/harness";
import { until } from "@/test/services/daemon";

const server = useTestServer();
const MIB = 2 ** 20;
const DAY_S = 86_400;
const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

const digest = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");
const digestOf = async (response: Response) => digest(new Uint8Array(await response.arrayBuffer()));
const storedSize = async ({ id }: TestOffice) =>
  (await server.services.db.select().from(files))
    .filter(({ office_id }) => office_id === id)
    .reduce((sum, { size }) => sum + size, 0);

/** An upload whose bytes the test sends when it likes. Without a length, it is chunked. */
function openUpload(office: TestOffice, who: Actor, length?: number) {
  const headers = { authorization: `Bearer ${who.token}`, ...(length && { "content-length": length }) };
  const sending = request(`${server.url}${office.path}/files?name=slow.bin`, { method: "POST", headers, agent: false });
  sending.on("error", () => {}).flushHeaders();
  const answer = new Promise<{ status?: number; body: ReturnType<typeof JSON.parse> }>((resolve) =>
    sending.on("response", async (response) => {
      const body = JSON.parse(Buffer.concat(await response.toArray()).toString());
      resolve({ status: response.statusCode, body });
      sending.destroy();
    }),
  );
  return { sending, answer };
}

describe("a file", () => {
  it.each([0, 1, 65_536, MIB, MIB + 1, 2 * MIB + 70_000])("of %i bytes comes back as it was sent", async (size) => {
    const { lead } = await server.office();
    const bytes = randomBytes(size);
    const file = await lead.uploadFile(bytes, { name: "data.bin" });
    expect(file).toMatchObject({ name: "data.bin", size, media_type: "application/octet-stream" });
    const response = await lead.getFile(file.id);
    expect(response.headers.get("content-length")).toBe(String(size));
    expect(await digestOf(response)).toBe(digest(bytes));
  });

  it.each(["보고서 😀.txt", 'a"b\\c;d%20.txt', "../../etc/passwd", "two\r\nSet-Cookie: lines=1"])(
    "keeps the name %j as text",
    async (name) => {
      const { lead } = await server.office();
      const file = await lead.uploadFile("x", { name });
      const { headers } = await lead.getFile(file.id);
      expect([file.name, parse(String(headers.get("content-disposition"))).parameters.filename]).toEqual([name, name]);
      expect(headers.getSetCookie()).toEqual([]);
    },
  );

  it("can be downloaded under a name too long for a header, whose end it keeps", async () => {
    const { lead } = await server.office();
    const file = await lead.uploadFile("x", { name: `${"é".repeat(2400)}.txt` });
    const response = await lead.getFile(file.id);
    expect(parse(String(response.headers.get("content-disposition"))).parameters.filename).toBe(file.name.slice(-200));
    expect(await response.text()).toBe("x");
  });

  it.each([
    ["shot.txt", PNG, "image/png", "inline"],
    ["page.png", "<script>alert(1)</script>", "application/octet-stream", "attachment"],
    ["logo.svg", "<svg/>", "image/svg+xml", "attachment"],
    ["page.html", "<html>", "text/html", "attachment"],
    ["app.js", "alert(1)", "text/javascript", "attachment"],
    ["app.ts", "alert(1)", "text/plain", "attachment"],
  ])("called %s is shown only if its bytes are a raster image", async (name, bytes, media_type, disposition) => {
    const { lead } = await server.office();
    const file = await lead.uploadFile(bytes, { name });
    const { headers } = await lead.getFile(file.id);
    expect(file.media_type).toBe(media_type);
    expect(parse(String(headers.get("content-disposition"))).type).toBe(disposition);
    expect(headers.get("content-type")).toBe(disposition === "inline" ? media_type : "application/octet-stream");
  });

  it("is listed for its uploader and for admins, and read by no one else until it is attached", async () => {
    const office = await server.office();
    const [ada, bo] = await office.agents("ada", "bo");
    const file = await ada.uploadFile("x", { name: "x" });
    for (const [who, listed] of [
      [ada, [file]],
      [office.lead, [file]],
      [bo, []],
    ] as const) {
      expect(await who.listFiles()).toMatchObject({ data: listed, total: listed.length, total_bytes: listed.length });
    }
    for (const who of [bo, office.lead]) await expect(who.getFile(file.id)).rejects.toMatchObject({ status: 404 });

    for (const name of ["a 100%.log", "B 100%.log", "1000.log"]) await ada.uploadFile("four", { name });
    expect(await ada.listFiles({ q: "100%", limit: 1 })).toMatchObject({
      data: [{ name: "B 100%.log" }],
      total: 2,
      total_bytes: 8,
    });
  });

  it("that is never attached goes after a day, with its chunks, and its space is free again", async () => {
    const { lead } = await server.office({ settings: { max_file_storage_mb: 1 } });
    const file = await lead.uploadFile(randomBytes(MIB), { name: "a" });
    await server.advance(DAY_S - 3600);
    await expect(lead.uploadFile("x", { name: "b" })).rejects.toMatchObject({ code: "too_large" });
    await server.advance(3600);
    await expect(lead.getFile(file.id)).rejects.toMatchObject({ status: 404 });
    expect(await server.services.db.select({ id: fileChunks.file_id }).from(fileChunks)).not.toContainEqual({
      id: file.id,
    });
    await lead.uploadFile(randomBytes(MIB), { name: "b" });
  });
});

describe("an upload", () => {
  it("may be 25 MiB, and one byte more is refused whether or not it says its length", async () => {
    const office = await server.office();
    const bytes = Buffer.alloc(25 * MIB + 1, "crewfloor");
    const chunked = openUpload(office, office.lead);
    chunked.sending.end(bytes);
    expect(await chunked.answer).toMatchObject({ status: 413, body: { error: { details: { limit: 25 * MIB } } } });
    await expect(office.lead.uploadFile(bytes, { name: "a" })).rejects.toMatchObject({ code: "too_large" });
    expect(await storedSize(office)).toBe(0);

    const file = await office.lead.uploadFile(bytes.subarray(1), { name: "a" });
    expect(await digestOf(await office.lead.getFile(file.id))).toBe(digest(bytes.subarray(1)));
  });

  it("that announces too much is refused before it has sent a byte", async () => {
    const office = await server.office({ settings: { max_file_storage_mb: 1 } });
    expect((await openUpload(office, office.lead, 26 * MIB).answer).body.error.message).toContain("25 MiB");
    expect((await openUpload(office, office.lead, 2 * MIB).answer).body.error.message).toContain("max_file_storage_mb");
  });

  it("that stalls holds up nobody, is seen by nobody, and leaves nothing when it is cut off", async () => {
    const office = await server.office();
    const { sending } = openUpload(office, office.lead, 3 * MIB);
    sending.write(randomBytes(MIB + 100));
    await until("a part is stored", async () => (await storedSize(office)) === MIB);
    await office.lead.sendMessage({ content: "The office still works." });
    expect((await office.lead.listFiles()).data).toEqual([]);
    sending.destroy();
    await until("the part is gone", async () => (await storedSize(office)) === 0);
  });

  it("does not outlast its sender's token", async () => {
    const office = await server.office();
    const ada = await office.agent("ada");
    const { sending, answer } = openUpload(office, ada);
    sending.write(randomBytes(MIB + 100));
    await until("a part is stored", async () => (await storedSize(office)) === MIB);
    await office.lead.rotateToken(ada.id);
    sending.end("rest");
    expect((await answer).status).toBe(401);
    expect(await storedSize(office)).toBe(0);
  });

  it("cannot pass the office's limit by running beside others, or by being empty", async () => {
    const office = await server.office({ settings: { max_file_storage_mb: 1 } });
    const results = await Promise.allSettled(
      Array.from({ length: 6 }, () => office.lead.uploadFile(randomBytes(MIB / 4), { name: "a" })),
    );
    const stored = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
    expect(stored).toHaveLength(4);
    await expect(office.lead.uploadFile("", { name: "a" })).rejects.toMatchObject({
      details: { setting: "max_file_storage_mb" },
    });
    await office.lead.deleteFile(stored[0].id);
    await office.lead.uploadFile(randomBytes(MIB / 4), { name: "a" });
  });

  it("that is repeated with its key gives the first file, and keeps no copy", async () => {
    const office = await server.office();
    const upload = (text: string) => office.lead.uploadFile(text, { name: "a" }, { idempotencyKey: "once" });
    expect(await upload("one")).toEqual(await upload("one"));
    await expect(upload("two")).rejects.toMatchObject({ code: "idempotency_mismatch" });
    expect(await storedSize(office)).toBe(3);
  });
});

it("a download that stalls holds up nobody, and is cut when its file is deleted", async () => {
  const office = await server.office();
  const file = await office.lead.uploadFile(Buffer.alloc(24 * MIB), { name: "a" });
  const response = await office.lead.getFile(file.id);
  await office.lead.deleteFile(file.id);
  await expect(response.arrayBuffer()).rejects.toThrow();
});
