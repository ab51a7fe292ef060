import type { SandboxProxy } from "./proxy";

/** Each holds about 60 MB. */
const MOST = 8;

/**
 * Starting its proxy is most of what a sandbox costs, so the last few are kept, each for the next sandbox with the very
 * same walls. Nothing from inside a sandbox is kept: its processes, mounts and temporary files end with it.
 */
export class SpareProxies {
  private spares: { walls: object; proxy: SandboxProxy }[] = [];
  private room = MOST;

  take(walls: object): SandboxProxy | undefined {
    const spare = this.spares.find((other) => other.walls === walls);
    this.spares = this.spares.filter((other) => other !== spare);
    return spare?.proxy;
  }

  async keep(walls: object, proxy: SandboxProxy): Promise<void> {
    proxy.rest();
    this.spares.unshift({ walls, proxy });
    await this.trim();
  }

  async close(): Promise<void> {
    this.room = 0;
    await this.trim();
  }

  private async trim(): Promise<void> {
    await Promise.all(this.spares.splice(this.room).map(({ proxy }) => proxy.stop()));
  }
}
