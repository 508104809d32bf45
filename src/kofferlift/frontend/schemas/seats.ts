// Generated with the JSON Schemas of kofferlift.

/** Each colour's index in a state's counts, as in `state.tips[SEAT_OF[colour]]`. */
export const SEAT_OF = { blue: 0, red: 1, yellow: 2, green: 3 } as const;
