import { openSheet } from "../forms/windows.ts";

export const showShipyard = openSheet;
