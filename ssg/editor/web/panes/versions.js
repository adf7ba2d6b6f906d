import { button, make } from "../dom.js";
import { earlierVersions, keepEarlier } from "../files/earlier.js";
import { exists, setContent, textOf } from "../files/project.js";
import { showDialog } from "../forms/dialog.js";
import { openFile } from "../text/view.js";

/** @param {string} [path] Without one, it shows the last version of each file that has been deleted. */
export async function showEarlierVersions(path) {
  const all = (await earlierVersions()).filter(({ content }) => typeof content === "string");
  const versions = path
    ? all.filter((one) => one.path === path && one.content !== textOf(path))
    : all.filter((one) => !exists(one.path) && all.find((other) => other.path === one.path) === one);
  /** @param {() => void} close */
  const body = (close) =>
    versions.map((version) => {
      const when = new Date(version.time).toLocaleString(undefined, {
        dateStyle: "medium",
        timeStyle: "medium",
      });
      const restore = () => {
        keepEarlier(version.path, textOf(version.path), true);
        setContent(version.path, version.content);
        openFile(version.path);
        close();
      };
      return make(
        "details",
        { class: "card", open: version === versions[0] },
        make("summary", {}, path ? when : `${version.path}, ${when}`),
        make("pre", {}, `${version.content}`),
        button("Bring this back", restore),
      );
    });
  await showDialog({
    title: path ? "Earlier versions" : "Deleted chapters",
    help: versions.length
      ? "This browser keeps these as you work. Bringing one back loses nothing."
      : "There are none in this browser yet.",
    body,
  });
}
