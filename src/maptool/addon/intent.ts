/** What the user at this computer has picked on the panel. It is never saved. */
export const intent = {
  target: "",
  /** The traits that the next roll adds, and `RESOURCE`. */
  ticked: new Set<string>(),
};

/** No trait has an empty id. */
export const RESOURCE = "";
