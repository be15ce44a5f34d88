import type { JSX } from "preact";
import type { Why } from "../answers";
import { capital, percent, score, titled } from "../words";
import { Alert, Notices } from "./Problems";

/** A step that moves no share by this much changed nothing that a bar could show. */
const VISIBLE = 0.002;

const EXEMPTIONS: Record<string, string> = {
  book: "This is a book move.",
  premove: "It chose this move before its opponent had moved.",
  swindle: "It is lost, and is playing for stalemate.",
};

interface Stage {
  name: string;
  shares: number[];
}

export function Bar({ why, name, shares }: Stage & { why: Why }): JSX.Element {
  const parts = why.candidates.map(({ san }, index) => ({ san, index, share: shares[index] ?? 0 }));
  const words = parts.filter(({ share }) => share > 0).map(({ san, share }) => `${san} ${percent(share)}`);
  return (
    <>
      <span class="stage-name">{name}</span>
      <div class="bar" role="img" aria-label={`${name}: ${words.join(", ")}`}>
        {parts.map(({ san, index, share }) => (
          <span
            key={san}
            class={`series-${index}`}
            style={{ width: `${100 * share}%` }}
            title={`${san} ${percent(share)}`}
          >
            {share > 0.13 && san}
          </span>
        ))}
      </div>
    </>
  );
}

/** The chance of each move after each step. `played` marks the move that was drawn. */
export function Flow({ why, played }: { why: Why; played?: string }): JSX.Element {
  const stages: Stage[] = [{ name: why.source.use === "book" ? "Book" : capital(why.source.name), shares: why.prior }];
  const idle: string[] = [];
  const steps = why.steps.filter((step) => step.shares.length > 0 && !step.error);
  for (const step of [...(why.floor ? [{ id: "floor", shares: why.floor, gate: null }] : []), ...steps]) {
    const changes = step.shares.some((share, index) => Math.abs(share - (stages.at(-1)?.shares[index] ?? 0)) > VISIBLE);
    if (changes) stages.push({ name: titled(step.id), shares: step.shares });
    else idle.push(titled(step.id) + (step.gate ? " (its gate is shut)" : ""));
  }
  if (why.avoided.length > 0) stages.push({ name: "Lessons", shares: why.final });

  return (
    <div class="flow stack">
      <div class="stages">
        {stages.map((stage) => (
          <Bar key={stage.name} why={why} {...stage} />
        ))}
      </div>
      <table class="figures">
        <thead>
          <tr>
            <th>Move</th>
            <th title="In pawns, for the bot">Score</th>
            <th>At first</th>
            <th>In the end</th>
          </tr>
        </thead>
        <tbody>
          {why.candidates.map((candidate, index) => (
            <tr key={candidate.uci} class={candidate.san === played ? "chosen" : ""}>
              <td>
                <i class={`swatch series-${index}`} />
                {candidate.san}
                {candidate.san === played && " ✓"}
              </td>
              <td>{candidate.eval ? score(candidate.eval) : "–"}</td>
              <td>{percent(why.prior[index] ?? 0)}</td>
              <td>{percent(why.final[index] ?? 0)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {why.exempt && <p class="hint">{EXEMPTIONS[why.exempt] ?? `${why.exempt} overrode its usual choice.`}</p>}
      {why.avoided.length > 0 && <p class="hint">It has learnt not to play {why.avoided.join(" or ")} here.</p>}
      {idle.length > 0 && <p class="hint">No effect here: {idle.join(", ")}.</p>}
      {why.steps.map((step) => step.error && <Alert key={step.id}>{capital(step.error)}</Alert>)}
      {played === undefined && <Notices notices={why.notices} />}
    </div>
  );
}
