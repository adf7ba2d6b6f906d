// The story as the explorer sees it before playing: vertices, and the edges between them, by their footprints.

import { footprintOf, passagesAround } from "../runtime/engine/footprints.js";
import { nodeTypes } from "../runtime/engine/registry.js";

/** How far a search goes: up to an ending, on past endings, or also by Previous and Contents. */
export const [TO_AN_ENDING, PAST_ENDINGS, BY_CONTENTS] = [0, 1, 2];

/**
 * @param {WholeStory} story
 * @param {import("./rule-groups.js").RuleGroups} ruleGroups
 * @returns {Vertex[]} The first stands for the moment before the game, and its one edge begins it.
 */
export function verticesOf(story, ruleGroups) {
  /** @type {Vertex[]} */
  const vertices = [["", { nodes: [] }], ...story.chapters].map((entry, number) => {
    const [id, rules] = /** @type {[string, ChapterRules]} */ (entry);
    const footprints = rules.nodes.map(
      (node) => ruleGroups.footprintOf(node) ?? footprintOf(node, rules.nodes, story),
    );
    return { ...rules, id, number, footprints, edges: [], sendsTo: [] };
  });
  const byId = new Map(vertices.map((vertex) => [vertex.id, vertex]));
  /** @param {(string | undefined)[]} ids */
  const named = (ids) => ids.flatMap((id) => (id && byId.get(id)) || []);
  vertices[0].edges.push({
    from: vertices[0],
    scope: TO_AN_ENDING,
    leadsTo: named([story.start]),
    mayStay: false,
  });
  for (const vertex of vertices) {
    vertex.sendsTo = named(
      vertex.footprints.flatMap((uses) => [uses.arrive, uses.finish].flatMap((use) => use?.sends ?? [])),
    );
    vertex.nodes.forEach((node, index) => {
      if (!nodeTypes[node.type]?.moves) return;
      const { apply, befalls } = vertex.footprints[index];
      const leadsTo = named([node.to, ...(apply?.sends ?? [])]);
      const scope = node.byContents
        ? BY_CONTENTS
        : isAtTheEnd(vertex, node) && leadsTo.length
          ? PAST_ENDINGS
          : TO_AN_ENDING;
      vertex.edges.push({ from: vertex, index, scope, leadsTo, mayStay: !leadsTo.length, befalls });
    });
  }
  return vertices;
}

/** Whether a node stands at an ending, and not before a fork that the ending waits for. @param {ChapterRules} chapter @param {StoryNode} node */
export function isAtTheEnd({ ends, finale, nodes }, node) {
  return !!ends && (finale === undefined || passagesAround(node, nodes).includes(nodes[finale]));
}

/** Whether it is a plain puzzle with one try, which stays failed even in a new game. @param {StoryNode} node */
export const failsForGood = ({ type, once, game, hasOneTry }) =>
  type === "puzzle" && (!!hasOneTry || (!!once && !game));

/** Every vertex where an edge's step can end. @param {Edge} edge */
export function endsOf(edge) {
  const ends = new Set(edge.mayStay ? [edge.from, ...edge.leadsTo] : edge.leadsTo);
  for (const vertex of ends) for (const other of vertex.sendsTo) ends.add(other);
  return [...ends];
}

/**
 * The order in which to try edges, so that one pass carries a change as far as it can go. Components are the
 * parts of the story that a reader can go round in, and each leads only to later ones. Within one, the
 * order is a walk that goes into each side room and back before the next.
 * @param {Vertex[]} vertices
 * @param {(edge: Edge) => boolean} isOpen
 * @returns {Edge[][][]} components of groups. A group is one edge, or all that stay in one vertex.
 */
export function componentsOf(vertices, isOpen) {
  const edges = vertices.map((vertex) =>
    vertex.edges.filter(isOpen).map((edge) => ({ edge, ends: endsOf(edge) })),
  );
  const { parts, finished } = stronglyConnected(
    edges.map((all) => all.flatMap(({ ends }) => ends.map((end) => end.number))),
  );
  return parts.map((part) => {
    const members = new Set(part);
    /** @param {number} from @param {Vertex[]} ends */
    const onward = (from, ends) =>
      ends.filter(({ number }) => members.has(number) && finished[number] < finished[from]);
    const waits = new Map(part.map((number) => [number, 0]));
    for (const from of part)
      for (const { ends } of edges[from])
        for (const { number } of onward(from, ends)) waits.set(number, (waits.get(number) ?? 0) + 1);
    /** @type {Edge[][]} */
    const groups = [];
    /** @type {(number | {edge: Edge, next: Vertex[]})[]} */
    const pending = [part.reduce((a, b) => (finished[a] > finished[b] ? a : b))];
    for (let item = pending.pop(); item !== undefined; item = pending.pop()) {
      if (typeof item !== "number") {
        groups.push([item.edge]);
        for (const { number } of item.next) {
          waits.set(number, (waits.get(number) ?? 0) - 1);
          if (!waits.get(number)) pending.push(number);
        }
        continue;
      }
      const from = item;
      /** @param {{ends: Vertex[]}} edge */
      const stays = ({ ends }) => ends.every(({ number }) => number === from);
      const staying = edges[from].filter(stays).map(({ edge }) => edge);
      if (staying.length) groups.push(staying);
      const leaving = edges[from]
        .filter((one) => !stays(one))
        .map(({ edge, ends }) => ({ edge, next: onward(from, ends) }));
      pending.push(...leaving.sort((a, b) => Number(!a.next.length) - Number(!b.next.length)).reverse());
    }
    return groups;
  });
}

/**
 * Tarjan's algorithm, from vertex 0, without recursion.
 * @param {number[][]} successors by vertex
 * @returns {{parts: number[][], finished: number[]}} the parts in order, and when each vertex was finished
 */
function stronglyConnected(successors) {
  const found = successors.map(() => 0);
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
    const next = successors[at][tried[at]];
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
