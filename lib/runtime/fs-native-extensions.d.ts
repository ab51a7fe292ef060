declare module "fs-native-extensions" {
  /** Locks an open file, or returns false. Closing the file releases it. A length of 0 means all of it. */
  export function tryLock(fd: number, offset?: number, length?: number, options?: { shared?: boolean }): boolean;
  export function waitForLockSync(fd: number): void;
}
