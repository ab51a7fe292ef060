import type { SignInMethod } from "./identity";
import { linkSignIn } from "./link-sign-in";
import { supabaseSignIn } from "./supabase-sign-in";

/** Tried in order. */
export const SIGN_IN_METHODS: readonly SignInMethod[] = [linkSignIn, supabaseSignIn];
