// The story as the explorer sees it before playing: places, and the ways between them, by their footprints.

import { footprintOf, passagesAround } from "../engine/footprints.js";
import { nodeTypes } from "../engine/registry.js";

/** How far a search goes: up to an ending, on past endings, or also by Previous and Contents. */
export const [TO_AN_ENDING, PAST_ENDINGS, BY_CONTENTS] = [0, 1, 2];

/**
 * @param {WholeStory} story
 * @returns {Place[]} The first stands for the moment before the game, and its one way begins it.
 */
export function placesOf(story) {
  /** @type {Place[]} */
  const places = [["", { nodes: [] }], ...story.chapters].map((entry, number) => {
    const [id, rules] = /** @type {[string, ChapterRules]} */ (entry);
    const footprints = rules.nodes.map((node) => footprintOf(node, rules.nodes, story));
    return { ...rules, id, number, footprints, ways: [], sendsTo: [] };
  });
  const byId = new Map(places.map((place) => [place.id, place]));
  /** @param {(string | undefined)[]} ids */
  const named = (ids) => ids.flatMap((id) => (id && byId.get(id)) || []);
  places[0].ways.push({
    from: places[0],
    reach: TO_AN_ENDING,
    leadsTo: named([story.start]),
    mayStay: false,
  });
  for (const place of places) {
    place.sendsTo = named(
      place.footprints.flatMap((uses) => [uses.arrive, uses.finish].flatMap((use) => use?.sends ?? [])),
    );
    place.nodes.forEach((node, index) => {
      if (!nodeTypes[node.type]?.moves) return;
      const { apply, befalls } = place.footprints[index];
      const leadsTo = named([node.to, ...(apply?.sends ?? [])]);
      const reach = node.byContents
        ? BY_CONTENTS
        : isAtTheEnd(place, node) && leadsTo.length
          ? PAST_ENDINGS
          : TO_AN_ENDING;
      place.ways.push({ from: place, index, reach, leadsTo, mayStay: !leadsTo.length, befalls });
    });
  }
  return places;
}

/** Whether a node stands at an ending, and not before a fork that the ending waits for. @param {ChapterRules} chapter @param {StoryNode} node */
export function isAtTheEnd({ ends, finale, nodes }, node) {
  return !!ends && (finale === undefined || passagesAround(node, nodes).includes(nodes[finale]));
}

/** Whether it is a plain puzzle with one try, which stays failed even in a new game. @param {StoryNode} node */
export const failsForGood = ({ type, once, game }) => type === "puzzle" && !!once && !game;

/** Every place where a way's step can end. @param {Way} way */
export function endsOf(way) {
  const ends = new Set(way.mayStay ? [way.from, ...way.leadsTo] : way.leadsTo);
  for (const place of ends) for (const other of place.sendsTo) ends.add(other);
  return [...ends];
}

/**
 * The order in which to try ways, so that one pass carries a change as far as it can go. Rounds are the
 * parts of the story that a reader can go round in, and each leads only to later ones. Within one, the
 * order is a walk that goes into each side room and back before the next.
 * @param {Place[]} places
 * @param {(way: Way) => boolean} isOpen
 * @returns {Way[][][]} rounds of groups. A group is one way, or all that stay in one place.
 */
export function roundsOf(places, isOpen) {
  const ways = places.map((place) => place.ways.filter(isOpen).map((way) => ({ way, ends: endsOf(way) })));
  const { parts, finished } = stronglyConnected(
    ways.map((all) => all.flatMap(({ ends }) => ends.map((end) => end.number))),
  );
  return parts.map((part) => {
    const members = new Set(part);
    /** @param {number} from @param {Place[]} ends */
    const onward = (from, ends) =>
      ends.filter(({ number }) => members.has(number) && finished[number] < finished[from]);
    const waits = new Map(part.map((number) => [number, 0]));
    for (const from of part)
      for (const { ends } of ways[from])
        for (const { number } of onward(from, ends)) waits.set(number, (waits.get(number) ?? 0) + 1);
    /** @type {Way[][]} */
    const groups = [];
    /** @type {(number | {way: Way, next: Place[]})[]} */
    const pending = [part.reduce((a, b) => (finished[a] > finished[b] ? a : b))];
    for (let item = pending.pop(); item !== undefined; item = pending.pop()) {
      if (typeof item !== "number") {
        groups.push([item.way]);
        for (const { number } of item.next) {
          waits.set(number, (waits.get(number) ?? 0) - 1);
          if (!waits.get(number)) pending.push(number);
        }
        continue;
      }
      const from = item;
      /** @param {{ends: Place[]}} way */
      const stays = ({ ends }) => ends.every(({ number }) => number === from);
      const staying = ways[from].filter(stays).map(({ way }) => way);
      if (staying.length) groups.push(staying);
      const leaving = ways[from]
        .filter((one) => !stays(one))
        .map(({ way, ends }) => ({ way, next: onward(from, ends) }));
      pending.push(...leaving.sort((a, b) => Number(!a.next.length) - Number(!b.next.length)).reverse());
    }
    return groups;
  });
}

/**
 * Tarjan's algorithm, from vertex 0, without recursion.
 * @param {number[][]} edges by vertex
 * @returns {{parts: number[][], finished: number[]}} the parts in order, and when each vertex was finished
 */
function stronglyConnected(edges) {
  const found = edges.map(() => 0);
  const [lowest, tried, finished] = [[...found], [...found], [...found]];
  /** @type {number[][]} */
  const parts = [];
  /** @type {number[]} */
  const open = [];
  let clock = 0;
  for (const path = [0]; path.length; ) {
    const at = path[path.length - 1];
    if (!found[at]) {
      found[at] = lowest[at] = ++clock;
      open.push(at);
    }
    const next = edges[at][tried[at]];
    if (next === undefined) {
      finished[at] = ++clock;
      path.pop();
      if (lowest[at] < found[at]) continue;
      parts.push(open.splice(open.lastIndexOf(at)));
      for (const member of parts[parts.length - 1]) lowest[member] = Number.POSITIVE_INFINITY;
    } else if (found[next]) {
      lowest[at] = Math.min(lowest[at], lowest[next]);
      tried[at]++;
    } else path.push(next);
  }
  return { parts: parts.reverse(), finished };
}
