/** Apart from the reader, since every command looks for the file and few need to parse it. */
export const DEFAULT_TEAM_FILE = "crewfloor.yaml";
