// Foundry sorts its interface layers by `zIndex`, and the active one takes every click that reaches it.

const ABOVE_EVERY_LAYER = 10_000;

/** Where a drawing must be to be clicked. */
export function addAboveTokens<Child extends PIXI.Container>(child: Child): Child {
  child.zIndex = ABOVE_EVERY_LAYER;
  canvas.interface?.addChild(child);
  return child;
}

/** Over the token layer's 200, and under what the system draws there. */
const OVER_TOKEN_LAYER = 250;

export function addOverTokenLayer<Child extends PIXI.Container>(child: Child): Child {
  child.zIndex = OVER_TOKEN_LAYER;
  canvas.interface?.addChild(child);
  return child;
}

/** Foundry's own values are 500 for tiles and 700 for tokens. */
const OVER_TILES = 600;

/** A drawing that is part of the map: under token vision, a player sees only what their tokens do. */
export function addToMap<Child extends PIXI.Container>(child: Child, sortLayer = OVER_TILES): Child {
  canvas.primary?.addChild(Object.assign(child, { elevation: 0, sortLayer, sort: 0 }));
  return child;
}

export function addBelowTokens<Child extends PIXI.Container>(child: Child): Child {
  child.zIndex = -1;
  canvas.interface?.addChildAt(child, 0);
  return child;
}
