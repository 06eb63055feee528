/** What each circumstance adds to a shot's attack. */
export const AIM = { longRange: -50, weakened: -20, cloud: -20, debris: -10, scan: 10, jammed: -20, calledShot: -20 };
