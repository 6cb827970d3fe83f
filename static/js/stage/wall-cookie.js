// Tells the server that this browser has a wall, and which round is on it.

import { setCookie } from "./preferences.js";

// A hidden window's timers may run only once a minute.
const LASTS_SECONDS = 90;

export const setWallCookie = (roundId) => setCookie("glifos_wall", roundId, LASTS_SECONDS);

export const clearWallCookie = () => setCookie("glifos_wall", "", 0);
