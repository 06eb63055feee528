/** One UTF-16 unit, as JSON and JavaScript escape it. */
export const escapedUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** JSON or a script in ASCII alone, since MapTool may decode it in the computer's own character set. */
export const asAscii = (source: string): string => source.replace(/[\u0080-\uffff]/g, escapedUnit);
