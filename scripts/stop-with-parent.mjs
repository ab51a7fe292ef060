/**
 * npm passes a signal only to the shell that it runs a script in, and Debian's shell dies of it without passing it
 * on. So under npm, losing the parent is taken as SIGTERM.
 * @returns {void}
 */
export function stopWithParent() {
  if (!process.env.npm_lifecycle_event) return;
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, 250).unref();
}
