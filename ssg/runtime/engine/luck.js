/**
 * Random numbers that are the same for the same name.
 * @param {string} name
 * @returns {() => number}
 */
export function luckNamed(name) {
  let state = 0;
  /** @param {number} addend */
  const stir = (addend) => {
    state = Math.imul(state + addend, 0x85ebca6b);
    state = Math.imul(state ^ (state >>> 15), 0xc2b2ae35);
    state ^= state >>> 16;
    return (state >>> 0) / 2 ** 32;
  };
  for (const character of name) stir(character.codePointAt(0) ?? 0);
  return () => stir(0x6d2b79f5);
}
