/** The flag that keeps what a token, tile or scene has no field for, until it is exported again. */
export const KEPT = "exchange";
