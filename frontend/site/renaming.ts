/** JupyterLite's renaming writes over any file, and leaves an address that no static host knows. */

import type { Contents, Document } from "./jupyter";

export function refuseTakenNames(contents: Contents): void {
  const rename = contents.rename.bind(contents);
  contents.rename = async (path, newPath) => {
    const isPythons = newPath.startsWith("/"); // Python expects to replace a file.
    if (!isPythons && (await contents.get(newPath, { content: false }).catch(() => null))) {
      throw new Error(`There is a file called ${newPath} already. Choose another name.`);
    }
    return rename(path, newPath);
  };
}

export function keepAddressTrue(file: Document): void {
  const page = location.pathname;
  const follow = () =>
    history.replaceState(null, "", `${page}?path=${encodeURIComponent(file.path)}`);
  file.pathChanged.connect(follow);
  const push = history.pushState.bind(history);
  history.pushState = (state, title, address) => {
    if (new URL(address ?? "", location.href).pathname === page) push(state, title, address);
  };
}
