// Plays brackets with the library brackets-manager, for `real/brackets.rs` to compare with.
// It prints a line for each format and size: who beat whom, in no order, and the places.
// Given a list of pools into brackets, it prints a line for each of those instead.

import { BracketsManager } from "brackets-manager";
import { InMemoryDatabase } from "brackets-memory-db";

const READY = 2;
/** The library lets its user choose where losers drop. These are its names for ours. */
const DROP_ORDERS = ["reverse", "reverse_half_shift", "half_shift", "natural", "natural"];

/** As in `real/brackets.rs`: a third are upsets, and a rematch may go the other way. */
const isUpset = (better, worse, meetings) => (7 * better + 5 * worse + meetings) % 3 === 0;

/** As in `real/brackets.rs`, for pools. */
const strength = (seed) => (seed * 29) % 67;

/** `seeds` has the entrants of an elimination, the strongest first. */
async function play(format, size, seeds = Array.from({ length: size }, (_, seed) => seed)) {
  const manager = new BracketsManager(new InMemoryDatabase());
  const rounds = Math.ceil(Math.log2(size));
  const seeding = seeds.map(String);
  const elimination = { size: 2 ** rounds, balanceByes: false };
  const losersOrders = rounds > 1 ? ["natural", ...DROP_ORDERS.slice(0, rounds - 1)] : [];
  const [type, settings] = {
    single: [
      "single_elimination",
      { ...elimination, consolationFinal: size > 3, seedOrdering: ["inner_outer"] },
    ],
    double: [
      "double_elimination",
      { ...elimination, grandFinal: "double", seedOrdering: ["inner_outer", ...losersOrders] },
    ],
    "round-robin": ["round_robin", { groupCount: 1 }],
  }[format];
  const { id } = await manager.create.stage({
    tournamentId: 0,
    name: "cup",
    type,
    seeding,
    settings,
  });

  const results = [];
  const losses = (seed) => results.filter(([, loser]) => loser === seed).length;
  for (let ready; (ready = await manager.storage.select("match", { status: READY })).length > 0;) {
    const before = results.length;
    for (const match of ready) {
      const [one, two] = [seeds[match.opponent1.id], seeds[match.opponent2.id]];
      // It leaves the reset open even when it is not needed.
      if (format === "double" && Math.max(losses(one), losses(two)) === 2) continue;
      const [better, worse] = [Math.min(one, two), Math.max(one, two)];
      const meetings = results.filter((it) => it.includes(one) && it.includes(two)).length;
      const result = isUpset(better, worse, meetings) ? [worse, better] : [better, worse];
      results.push(result);
      if (format !== "round-robin")
        await manager.update.match({
          id: match.id,
          [result[0] === one ? "opponent1" : "opponent2"]: { result: "win" },
        });
    }
    if (format === "round-robin" || results.length === before) break;
  }
  const standings = format === "round-robin" ? [] : await manager.get.finalStandings(id);
  return { format, size, results, ranks: standings.map(({ id, rank }) => [seeds[id], rank]) };
}

/** Each pool's entrants, the best first. It has no head-to-head, so here the stronger always wins. */
async function playPools(size, groupCount) {
  const manager = new BracketsManager(new InMemoryDatabase());
  const { id } = await manager.create.stage({
    tournamentId: 0,
    name: "pools",
    type: "round_robin",
    seeding: Array.from({ length: size }, (_, seed) => `${seed}`),
    settings: { groupCount, seedOrdering: ["groups.seed_optimized"] },
  });
  const results = [];
  for (const match of await manager.storage.select("match", { status: READY })) {
    const [one, two] = [match.opponent1.id, match.opponent2.id];
    const isFirst = strength(one) > strength(two);
    results.push(isFirst ? [one, two] : [two, one]);
    const winner = isFirst ? "opponent1" : "opponent2";
    await manager.update.match({ id: match.id, [winner]: { result: "win" } });
  }
  const standings = await manager.get.finalStandings(id, { rankingFormula: ({ wins }) => wins });
  const tables = Array.from({ length: groupCount }, (_, group) =>
    standings.filter(({ groupId }) => groupId === group).map(({ id }) => id),
  );
  return { results, tables };
}

if (process.argv[2])
  // The library leaves it to its user to seed a bracket from pools.
  for (const { format, size, pools, seeds } of JSON.parse(process.argv[2]))
    console.log(
      JSON.stringify([await playPools(size, pools), await play(format, seeds.length, seeds)]),
    );
else
  for (const format of ["single", "double", "round-robin"])
    // It has no grand final for two.
    for (let size = format === "double" ? 3 : 2; size <= 64; size++)
      console.log(JSON.stringify(await play(format, size)));
