import type { JSX } from "preact";
import type { RatingChart } from "../answers";
import { clamp, percent } from "../words";

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 292, 8, 118];
const ROLES = [" (played)", " (best)"];

/** Each likely move's share among players of each rating. `own` is the player's. */
export function ByRating({ chart: { ratings, moves }, own }: { chart: RatingChart; own: number }): JSX.Element {
  const [low = 0, high = 1] = [ratings[0], ratings.at(-1)];
  const across = (rating: number) => LEFT + ((RIGHT - LEFT) * (clamp(rating, low, high) - low)) / (high - low);
  const down = (share: number) => BOTTOM - (BOTTOM - TOP) * share;
  const words = moves.map(
    ({ san, shares }) =>
      `${san} from ${percent(shares[0] ?? 0)} at ${low} to ${percent(shares.at(-1) ?? 0)} at ${high}`,
  );
  return (
    <figure class="by-rating">
      <svg class="curve" viewBox="0 0 300 136" role="img" aria-label={`Moves by rating: ${words.join(", ")}`}>
        {[0, 0.5, 1].map((share) => (
          <g key={share}>
            <polyline class="grid" points={`${LEFT},${down(share)} ${RIGHT},${down(share)}`} />
            <text x={LEFT - 4} y={down(share) + 3} text-anchor="end">
              {percent(share)}
            </text>
          </g>
        ))}
        {ratings
          .filter((rating) => rating % 500 === 0)
          .map((rating) => (
            <text key={rating} x={across(rating)} y={BOTTOM + 14} text-anchor="middle">
              {rating}
            </text>
          ))}
        <polyline class="zero" points={`${across(own)},${TOP} ${across(own)},${BOTTOM}`} />
        {moves.map(({ san, shares }, place) => (
          <polyline
            key={san}
            class={`choice choice-${place}`}
            points={ratings.map((rating, at) => `${across(rating)},${down(shares[at] ?? 0)}`).join(" ")}
          />
        ))}
      </svg>
      <figcaption class="row hint">
        {moves.map(({ san }, place) => (
          <span key={san}>
            <i class={`swatch choice-${place}`} />
            {san}
            {ROLES[place]}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
