/**
 * Packs a state into a short string of only the facts that its chapter needs, and unpacks it again.
 * The search keeps nothing else of a state.
 * @param {Map<string, Needs>} needs by chapter
 */
export function statePacker(needs) {
  /** @type {Map<string, {values: unknown[], codes: Map<unknown, number>}>} every value met, by fact */
  const tables = new Map();
  const ids = [...needs.keys()];
  const layouts = new Map(
    ids.map((id, number) => {
      const slots = [...(needs.get(id) ?? [])].map(([fact, level]) => {
        const table = tables.get(fact) ?? { values: [undefined], codes: new Map([[undefined, 0]]) };
        tables.set(fact, table);
        return { fact, table, isExact: level > 1 };
      });
      return [id, { number, slots }];
    }),
  );
  const layoutOf = (/** @type {string} */ id) =>
    /** @type {NonNullable<ReturnType<typeof layouts.get>>} */ (layouts.get(id));

  return {
    tables,

    /** @param {State} state */
    pack({ chapter, facts }) {
      const { number, slots } = layoutOf(chapter);
      /** @type {number[]} */
      const bytes = [];
      pushCode(bytes, number);
      for (const { fact, table, isExact } of slots) {
        const value = facts[fact];
        const identity = value?.solved ?? value;
        let code = table.codes.get(identity);
        // Where only existence matters, the first value that was met stands for all.
        if (!isExact && value !== undefined && table.values.length > 1) code = 1;
        if (code === undefined) {
          code = table.values.push(value) - 1;
          table.codes.set(identity, code);
        }
        pushCode(bytes, code);
      }
      return String.fromCharCode(...bytes);
    },

    /** @param {string} packed @returns {State} */
    unpack(packed) {
      let position = 0;
      const nextCode = () => {
        let code = 0;
        for (let shift = 0, byte = 128; byte > 127; shift += 7) {
          byte = packed.charCodeAt(position++);
          code |= (byte & 127) << shift;
        }
        return code;
      };
      const chapter = ids[nextCode()];
      /** @type {State["facts"]} */
      const facts = {};
      for (const { fact, table } of layoutOf(chapter).slots) {
        const code = nextCode();
        if (code) facts[fact] = table.values[code];
      }
      return { chapter, facts };
    },
  };
}

/**
 * Seven bits to a character, with the eighth set while more follow.
 * @param {number[]} bytes
 * @param {number} code
 */
function pushCode(bytes, code) {
  let rest = code;
  for (; rest > 127; rest >>= 7) bytes.push(128 | (rest & 127));
  bytes.push(rest);
}
