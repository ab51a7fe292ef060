/** As `Promise.all`, but a failure is thrown only when all have ended, so no step runs on after its lock is given up. */
export async function together<Steps extends unknown[]>(
  ...steps: { [Index in keyof Steps]: Promise<Steps[Index]> }
): Promise<Steps> {
  await Promise.allSettled(steps);
  return (await Promise.all(steps)) as Steps;
}
