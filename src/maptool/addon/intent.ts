/** What the user at this computer has picked on the panel. It is never saved. */
export const intent = {
  target: "",
  /** What the next roll adds: traits, `RESOURCE`, or the resource of an officer, by their id. */
  ticked: new Set<string>(),
};

/** No trait has an empty id. */
export const RESOURCE = "";
