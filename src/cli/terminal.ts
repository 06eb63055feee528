/** A line that may hold names from a file, which must not be able to steer the terminal. */
export const printable = (line: string): string => line.replace(/\p{Cc}/gu, " ");

/** On standard error, which leaves standard output to the result. */
export function report(kind: "error" | "warning" | "not carried over", message: string): void {
  console.error(`${kind}: ${printable(message)}`);
}
