// Bots, positions and games that several tests use.

/** Each of Black's moves is its only one, after b3, g7+, g8=Q+ and Qg6#. */
export const FORCED = "7k/p4K2/6P1/P7/7P/8/1P6/8 w - - 0 1";
export const MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
export const SLOW = { format: 1, name: "Slow", rating: 1500, signals: [{ use: "fixed-time", with: { seconds: 3 } }] };

export const named = (name, keys) => ({ format: 1, extends: "maia", name, ...keys });

/** Black allows mate with 3… Nf6, with a twentieth of its time left. */
export function scholars(tags = {}) {
  const all = { Event: "Test", White: "one", Black: "two", BlackElo: 1100, TimeControl: "600+0", ...tags };
  const head = Object.entries(all).map(([name, value]) => `[${name} "${value}"]\n`);
  const moves = "1. e4 e5 2. Qh5 {[%clk 0:09:50]} Nc6 {[%clk 0:00:30]} 3. Bc4 {[%clk 0:09:40]} Nf6 {[%clk 0:00:28]}";
  return `${head.join("")}\n${moves} 4. Qxf7# 1-0\n\n`;
}
