// Foundry sorts its interface layers by `zIndex`, and the active one takes every click that reaches it.

const ABOVE_EVERY_LAYER = 10_000;

/** Where a drawing must be to be clicked. */
export function addAboveTokens<Child extends PIXI.Container>(child: Child): Child {
  child.zIndex = ABOVE_EVERY_LAYER;
  canvas.interface?.addChild(child);
  return child;
}

export function addBelowTokens<Child extends PIXI.Container>(child: Child): Child {
  child.zIndex = -1;
  canvas.interface?.addChildAt(child, 0);
  return child;
}
