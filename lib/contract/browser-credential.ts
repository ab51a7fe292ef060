/** A browser's credential is this cookie together with this header. */
export const SESSION_COOKIE = "crewfloor_session";
export const BROWSER_KEY_HEADER = "Crewfloor-Browser-Key";
/** The id of the member that a page shows as signed in. A write is refused if it would be made as anyone else. */
export const SHOWN_MEMBER_HEADER = "Crewfloor-Member";
