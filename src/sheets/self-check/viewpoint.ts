/** Notes what the GM is looking at, and gives the way back to it. */
export function rememberViewpoint(): () => Promise<void> {
  const { scene, stage } = canvas;
  if (!scene || !stage) return () => Promise.resolve();
  const position = { x: stage.pivot.x, y: stage.pivot.y, scale: stage.scale.x };
  const selected = (canvas.tokens?.controlled ?? []).map(({ document }) => document);
  const targets = [...game.user.targets].map(({ document }) => document);
  return async () => {
    if (scene.isView || !game.scenes.has(scene.id ?? "")) return;
    await scene.view();
    canvas.pan(position);
    for (const { object } of selected) object?.control({ releaseOthers: false });
    for (const { object } of targets) object?.setTarget(true, { releaseOthers: false });
  };
}
