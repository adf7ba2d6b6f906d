/**
 * @param {number[]} original
 * @param {() => number} random
 */
export function shuffle(original, random) {
  const items = [...original];
  for (let last = items.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}

/**
 * @param {unknown} items
 * @param {number[]} original
 */
export function isShuffleOf(items, original) {
  return (
    Array.isArray(items) && items.length === original.length && original.every((item) => items.includes(item))
  );
}
