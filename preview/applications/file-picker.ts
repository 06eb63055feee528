/** The uploading half of `FilePicker`. With no server to keep a file, its path is a `data:` address. */
import { currentUser } from "../core/world.ts";

const folders = new Set<string>();

export const FilePicker = {
  createDirectory(source: string, target: string): Promise<string> {
    if (folders.has(`${source}/${target}`)) return Promise.reject(new Error(`EEXIST: ${target} already exists`));
    folders.add(`${source}/${target}`);
    return Promise.resolve(target);
  },

  upload(source: string, path: string, file: File): Promise<object | false> {
    if (!currentUser().isGM || !folders.has(`${source}/${path}`)) return Promise.resolve(false);
    return new Promise((resolve) => {
      const reader = new FileReader();
      reader.onload = () => resolve({ status: "success", path: reader.result });
      reader.readAsDataURL(file);
    });
  },
};
