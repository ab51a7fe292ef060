import type { SignInMethod } from "./identity";
import { linkSignIn } from "./link-sign-in";

/** Tried in order. */
export const SIGN_IN_METHODS: readonly SignInMethod[] = [linkSignIn];
