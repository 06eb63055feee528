// Other names that people give to our properties: American, plural and French.

const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  Side: ["camp", "team"],
  Speed: ["vitesse"],
  Shield: ["sheild", "bouclier"],
  Armour: ["armor", "blindage", "armure"],
  Hull: ["coque"],
  Energy: ["energie"],
  Crew: ["equipage"],
  Craft: ["nombre", "appareil"],
  Retro: ["retropropulsion"],
  Defence: ["defense"],
  Piloting: ["pilotage"],
  Gunnery: ["artillerie"],
  Engineering: ["mecanique"],
  Gunners: ["artilleur"],
  Clever: ["astucieux"],
  Flashy: ["flamboyant"],
  Forceful: ["puissant"],
  Quick: ["rapide"],
  Careful: ["soigneux"],
  Sneaky: ["sournois"],
  Wounds: ["blessure"],
  Resources: ["ressource"],
  Maneuverability: ["manoeuvrability", "manoeuvrabilite"],
  Skill: ["competence"],
  Morale: ["moral"],
  Attack: ["attaque"],
  Firepower: ["puissancedefeu"],
  Command: ["commandement"],
  Critical: ["critique", "seuilcritique"],
  Destroyed: ["detruite"],
  Damage: ["dommage", "degat"],
  Size: ["effectif", "taille"],
};

export const withoutAccents = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "");

const stemOf = (name: string) =>
  withoutAccents(name.toLowerCase())
    .replace(/œ/g, "oe")
    .replace(/[\s_-]+|s\s*$/g, "");

/** Whether `name` is one way to write `ours`, such as `Armor` or `Blindage` for `Armour`. */
export function isSpellingOf(ours: string, name: string): boolean {
  const stem = stemOf(name);
  return stem === stemOf(ours) || !!OTHER_NAMES[ours]?.includes(stem);
}
