import { announceChange } from "../../documents/refresh.ts";

/** By scene, the room that the GM's window shows: the last one that was entered, or that they picked. */
const followed = new WeakMap<Scene.Implementation, string>();

export function followedOn(scene: Scene.Implementation): string | undefined {
  return followed.get(scene);
}

export function follow(scene: Scene.Implementation, room: string): void {
  followed.set(scene, room);
  announceChange();
}
