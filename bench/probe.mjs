// Loaded into the server by the benchmark. On SIGUSR2 it collects garbage, then prints what the process holds.
let reading = 0;
process.on("SIGUSR2", () => {
  const { user, system } = process.cpuUsage();
  globalThis.gc?.();
  globalThis.gc?.();
  const { rss, heapUsed, external } = process.memoryUsage();
  const after = process.cpuUsage();
  const cpu = { cpuBeforeMs: (user + system) / 1000, cpuAfterMs: (after.user + after.system) / 1000 };
  console.log(`probe ${++reading} ${JSON.stringify({ rss, live: heapUsed + external, ...cpu })}`);
});
