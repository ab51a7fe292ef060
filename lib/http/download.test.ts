import { expect, test, vi } from "vitest";
import { download } from "./download";

function start(chunks: AsyncGenerator<string>) {
  const gone = new AbortController();
  const exchange = { signal: gone.signal, hangUp: vi.fn(), runtime: { log: { error: vi.fn() } } };
  return { gone, exchange, response: download({ filename: "a.txt", contentType: "text/plain", chunks }, exchange) };
}

async function* failingAfter(count: number) {
  for (let i = 0; i < count; i++) yield "part";
  throw new Error("The source broke.");
}

test("a failure before the first chunk is thrown, to become an ordinary error", async () => {
  await expect(start(failingAfter(0)).response).rejects.toThrow("The source broke.");
});

test("a later failure is logged and cuts the connection, and the body never ends as if whole", async () => {
  const { exchange, response } = start(failingAfter(2));
  const ended = vi.fn();
  (await response).text().then(ended);
  await expect.poll(() => exchange.hangUp).toHaveBeenCalled();
  expect(exchange.runtime.log.error).toHaveBeenCalledOnce();
  expect(ended).not.toHaveBeenCalled();
});

test("the source is released when the caller goes without reading", async () => {
  const released = vi.fn();
  async function* endless() {
    try {
      for (;;) yield "part";
    } finally {
      released();
    }
  }
  const { gone, response } = start(endless());
  await response;
  gone.abort();
  await expect.poll(() => released).toHaveBeenCalled();
});
