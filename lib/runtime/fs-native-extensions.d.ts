declare module "fs-native-extensions" {
  /** Takes an exclusive lock on an open file, or returns false. Closing the file releases it. */
  export function tryLock(fd: number): boolean;
}
