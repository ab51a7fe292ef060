import { type Served, type ServeFlags, serve } from "./serve";

export async function start(flags: ServeFlags): Promise<void> {
  let served: Served | undefined;
  // Every step of starting is safe to kill. A repeated signal changes nothing: npm passes on one that the terminal
  // has also sent.
  const stop = async (): Promise<never> => {
    await served?.close();
    process.exit(0);
  };
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, stop);
  served = await serve(flags);
}
